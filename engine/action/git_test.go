package action_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"baton/engine/action"
)

func TestAskGit(t *testing.T) {
	home := t.TempDir()
	repo := filepath.Join(home, "app")
	env := map[string]string{"HOME": home, "PATH": os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM": "1", "GIT_DIR": "elsewhere"}
	put := func(content string, names ...string) {
		for _, name := range names {
			path := filepath.Join(repo, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
				t.Fatal(err)
			}
		}
	}
	git := func(args string) {
		cmd := exec.Command("git", strings.Fields(args)...)
		cmd.Dir, cmd.Env = repo, []string{"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	put("dist/\n.env\n", ".gitignore", "src/a.go", "src/gone.go", "src2/b.go", "docs/a.md")
	git("init -q -b topic")
	git("add .")
	git("-c user.name=Dev -c user.email=dev@example.com commit -q -m First")
	git("rm -q src/gone.go")
	put("new\n", "src/a.go", "src2/b.go", "src/new dir/[x].go", "src/.env", "dist/js/app.js")
	put("#!/bin/sh\ntouch ran\n", ".git/monitor")
	git("config core.fsmonitor .git/monitor")

	none := []string{}
	src, docs, built := filepath.Join(repo, "src"), filepath.Join(repo, "docs"), filepath.Join(repo, "dist", "js")
	want := map[string]action.GitStatus{
		src:   {Repo: repo, Branch: "topic", Modified: []string{"src/a.go"}, Untracked: []string{"src/new dir/[x].go"}, Ignored: []string{"src/.env"}},
		docs:  {Repo: repo, Branch: "topic", Modified: none, Untracked: none, Ignored: none},
		built: {Repo: repo, Branch: "topic", Modified: none, Untracked: none, Ignored: []string{"dist"}},
		"/":   {Modified: none, Untracked: none, Ignored: none},
	}
	if got := action.AskGit(t.Context(), []string{src, docs, built, "/"}, env); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if _, err := os.Stat(filepath.Join(repo, "ran")); err == nil {
		t.Error("git ran the repository's file system monitor")
	}

	if got := action.AskGit(t.Context(), []string{filepath.Join(src, "a.go")}, env); len(got[filepath.Join(src, "a.go")].Modified) != 1 {
		t.Errorf("of one file, got %+v", got)
	}
	var many []string
	for i := range 201 {
		many = append(many, filepath.Join(docs, strconv.Itoa(i)))
		put("", "docs/"+strconv.Itoa(i))
	}
	git("checkout -q --detach")
	got := action.AskGit(t.Context(), append(many, repo, src, docs), env)
	if all := got[repo]; len(all.Modified) != 2 || len(all.Untracked) != 200 || !all.More || all.Branch != "" {
		t.Errorf("of a detached repository with many new files, got %+v", all)
	}
	if !slices.Equal(got[src].Modified, []string{"src/a.go"}) || !slices.Equal(got[many[1]].Untracked, []string{"docs/1"}) {
		t.Errorf("of many paths, got %+v and %+v", got[src], got[many[1]])
	}

	late, cancel := context.WithCancel(t.Context())
	cancel()
	if got := action.AskGit(late, []string{src}, env)[src].Error; got != "git did not answer in time" {
		t.Errorf("past the deadline, the error is %q", got)
	}
	put("damaged", ".git/index")
	if got := action.AskGit(t.Context(), []string{src}, env)[src].Error; !strings.Contains(got, "index") {
		t.Errorf("with a damaged index, the error is %q", got)
	}
}
