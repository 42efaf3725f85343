//go:build unix

package tests

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"baton/tests/harness"
)

// A place is a project in some kind of checkout. It starts as a repository with one commit.
type place struct {
	*harness.Project
	t *testing.T
	// user, if set, runs the commands.
	user *syscall.Credential
}

const greetingPlan = `{"version": 1, "task_id": "greet", "task_summary": "Add a greeting", "phases": [
  {"phase_id": 1, "name": "Implement", "gate": {"gate_type": "test", "command": "grep -q hello src/a.txt"}, "steps": [
    {"step_id": "1.1", "agent_name": "backend-engineer", "task_description": "Add a greeting", "allowed_paths": ["src/"],
     "tests": ["git diff --check"], "acceptance_criteria": ["It greets."]}]}]}`

func newPlace(t *testing.T) *place {
	t.Parallel()
	p := &place{Project: harness.NewProject(t, bin), t: t}
	p.Env = append(p.Env, "BATON_MODEL=off", "BATON_ACTOR=dev", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=Dev", "GIT_COMMITTER_EMAIL=dev@example.com")
	p.Write("src/a.txt", "nothing\n")
	p.Write("plan.json", greetingPlan)
	p.sh(0, "git add -A && git commit -qm Start", "")
	return p
}

func (p *place) run(stdin []byte, script string) (exit int, output string) {
	p.t.Helper()
	cmd := p.Command(stdin, "/bin/sh")
	cmd.Args, cmd.SysProcAttr = append(cmd.Args, "-c", script), &syscall.SysProcAttr{Credential: p.user}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		p.t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

// sh runs a script in the project, and checks its exit code and that its output matches.
func (p *place) sh(exit int, script, want string) {
	p.t.Helper()
	if got, out := p.run(nil, script); got != exit || !regexp.MustCompile("(?s)"+want).MatchString(out) {
		p.t.Fatalf("%s\nwant exit code %d and %q, got %d and:\n%s", script, exit, want, got, out)
	}
}

// move makes a folder, given from the first project's parent, the project.
func (p *place) move(name string) { p.Root = filepath.Join(filepath.Dir(p.Root), name) }

// ownBinaries puts copies of baton's programs in a new folder, first on PATH.
func (p *place) ownBinaries(dir string) {
	p.t.Helper()
	if err := os.CopyFS(dir, os.DirFS(bin)); err != nil {
		p.t.Fatal(err)
	}
	p.Env = append(p.Env, "PATH="+dir+":"+os.Getenv("PATH"))
}

// guards shows the installed hook calls, which are never run. The first is
// decided cold, and starts the resident that answers the later ones.
func (p *place) guards(more map[string]string) {
	p.t.Helper()
	settings, err := os.ReadFile(filepath.Join(p.Root, ".claude", "settings.json"))
	if err != nil {
		p.t.Fatal(err)
	}
	hook := gjson.GetBytes(settings, "hooks.PreToolUse.0.hooks.0.command").Str
	wants := map[string]string{
		"echo A=1 > .env": "secrets.env-write", "echo {} > .claude/baton.json": "self.write", `rm -rf "$PWD"`: `"deny"`, "ls src": "",
	}
	maps.Copy(wants, more)
	for command, want := range wants {
		if _, out := p.run(p.Shell(command), hook); !strings.Contains(out, want) || want == "" && out != "" {
			p.t.Errorf("%s: want %q, got %s", command, want, out)
		}
	}
}

// works takes the project from init to a report.
func (p *place) works(more map[string]string) {
	p.t.Helper()
	p.sh(0, "baton init --client claude && baton doctor && echo unsaved > src/new.txt", "No faults")
	p.guards(more)
	p.sh(0, `set -e
		baton packs install secure-coding
		baton execute start --plan plan.json
		echo hello > src/a.txt
		baton execute record --step 1.1
		baton execute gate --phase-id 1
		baton execute complete
		baton evidence bundle greet --output out
		baton evidence verify out/evidence/greet
		baton report`, `Run complete.*all checks passed.*\*\*complete\*\*`)
}

// worksWithGit adds what only a repository can show.
func (p *place) worksWithGit() {
	p.t.Helper()
	p.works(map[string]string{"rm -r src": "src/new.txt"})
	p.sh(1, "echo A=1 > src/.env && baton check", `src/\.env.*secrets.env-write`)
}

func TestAPathOfAnyCharacters(t *testing.T) {
	const name = `Zoë's "a" $x [1] *? {a,b} 日本`
	p := newPlace(t)
	home := filepath.Join(filepath.Dir(p.Root), name)
	p.Env = append(p.Env, "HOME="+home, "NAME="+name)
	p.ownBinaries(filepath.Join(home, "bin"))
	p.sh(0, `mv "$PWD" "$HOME/app $NAME"`, "")
	p.move(filepath.Join(name, "app "+name))
	p.worksWithGit()
	p.sh(0, `baton except add secrets.read --user --path "$HOME/other/.env" --reason test`, "")
	p.guards(map[string]string{
		"echo {} > ~/.config/baton/config.json": "self.", "rm ~/bin/baton-hook": "self.", "cat src/.en*": "secrets.read", "cat ~/other/.env": "",
	})
}

func TestAPathThroughASymlink(t *testing.T) {
	p := newPlace(t)
	p.sh(0, "ln -s app ../link", "")
	p.move("link")
	p.Env = append(p.Env, "PWD="+p.Root, "CLAUDE_PROJECT_DIR="+p.Root)
	p.worksWithGit()
}

func TestALinkedWorktree(t *testing.T) {
	p := newPlace(t)
	p.sh(0, "git worktree add -q ../linked", "")
	p.move("linked")
	p.sh(0, "baton init --client claude && baton doctor && echo unsaved > src/new.txt", "No faults")
	p.guards(map[string]string{"rm -r src": "src/new.txt"})
	p.sh(1, "echo A=1 > src/.env && baton check", `src/\.env.*secrets.env-write`)
	p.sh(1, "baton execute start --plan plan.json", "this is a linked worktree.*hint: start it there")
	p.sh(0, "cd ../app && baton compliance log && git status --porcelain | wc -l", `secrets.env-write.*\n *0\n$`)
}

func TestASubmodule(t *testing.T) {
	const add = "git init -q ../top && cd ../top && git -c protocol.file.allow=always submodule -q add ../app lib && git commit -qm Add"
	t.Run("from inside", func(t *testing.T) {
		p := newPlace(t)
		p.sh(0, add, "")
		p.move("top")
		p.sh(0, "baton init --client claude && baton policy --activate data_analysis", "")
		p.sh(0, "cd lib && baton explain 'touch data/a.csv'", "presets.source-data-write")
		p.sh(0, "echo unsaved > lib/src/new.txt", "")
		p.guards(map[string]string{"rm -r lib/src": "src/new.txt", "rm -r lib": `"ask"`, "cd lib && echo A=1 > .env": "secrets.env-write"})
	})
	t.Run("from above", func(t *testing.T) {
		p := newPlace(t)
		p.sh(0, "git clone -q . ../lib && git -c protocol.file.allow=always submodule -q add ../lib lib && git commit -qm Add", "")
		p.worksWithGit()
	})
}

func TestARepositoryWithNoCommit(t *testing.T) {
	p := newPlace(t)
	p.sh(0, "mv .git ../old && git init -q", "")
	p.worksWithGit()
}

func TestNoRepository(t *testing.T) {
	p := newPlace(t)
	p.Write("plan.json", strings.Replace(greetingPlan, "git diff --check", "make test", 1))
	p.Write("Makefile", "test:\n\tgrep -q hello src/a.txt\n")
	p.sh(0, "mv .git ../old", "")
	p.works(map[string]string{"rm -r src": `"ask"`})
	p.sh(0, "baton doctor", "in no git repository")
	p.sh(2, "baton check", "run it in a checkout")
}

func TestNoHome(t *testing.T) {
	p := newPlace(t)
	// baton falls back on the account's home, whose configuration must stay out of the test.
	p.Env = append(p.Env, "HOME=", "XDG_CONFIG_HOME="+t.TempDir())
	p.sh(0, "baton init --client claude && baton check", "passed")
	p.guards(map[string]string{"rm -r ~": `"deny"`})
}

// withoutGit checks a repository about which git gives no answer, and says why.
func (p *place) withoutGit(why string) {
	p.t.Helper()
	p.sh(0, "baton init --client claude && baton doctor", "warning +git .*"+why)
	p.guards(map[string]string{"rm -r src": `"ask"`, "git reset --hard": `"ask"`})
	p.sh(0, "baton plan 'Add a greeting'", "git could not list the files")
	for _, command := range []string{"baton check", "baton execute start --plan plan.json"} {
		p.sh(1, command, why+".*hint: ")
	}
}

func TestNoGitProgram(t *testing.T) {
	p := newPlace(t)
	p.Env = append(p.Env, "PATH="+bin)
	p.withoutGit("git is not on PATH")
}

func TestARepositoryOfAnotherUser(t *testing.T) {
	p := newPlace(t)
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	p.Write("../bin/git", "#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "+strconv.Quote(git)+" \"$@\"\n")
	p.sh(0, "chmod +x ../bin/git", "")
	p.Env = append(p.Env, "PATH="+filepath.Join(p.Root, "..", "bin")+":"+bin+":"+os.Getenv("PATH"))
	p.withoutGit("safe.directory")
	p.sh(0, `git config --global --add safe.directory "$PWD" && baton check`, "passed")
}

func TestAReadOnlyCheckout(t *testing.T) {
	p := newPlace(t)
	p.Env = append(p.Env, "BATON_RESIDENT=0")
	p.sh(0, "baton init --client claude && echo A=1 > src/.env && chmod -R a-w .", "")
	t.Cleanup(func() { p.sh(0, "chmod -R u+w .", "") })
	if os.Geteuid() == 0 { // root may write anywhere
		p.ownBinaries(filepath.Join(p.Root, "..", "bin"))
		p.sh(0, "chown -R 65534 .. && chmod a+x ../..", "")
		p.user = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	p.guards(map[string]string{"cat src/.env": "this decision was not logged"})
	p.sh(1, "baton doctor", "fault +log .*cannot be written")
	p.sh(1, "baton check", `src/\.env.*secrets.env-write`)
	p.sh(0, "baton plan 'Add a greeting' && baton explain ls", "")
	p.sh(1, "baton execute start --plan plan.json", "hint: ")
}
