package action

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newPlace makes a home folder with a small project in it, at ~/app.
func newPlace(t testing.TB) Place {
	t.Helper()
	scratch, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	home := scratch + "/dev"
	root := home + "/app"
	for name, content := range map[string]string{
		".env":        "TOKEN=hunter2\n",
		".git/HEAD":   "ref: refs/heads/main\n",
		"src/a.js":    "",
		"src/b.js":    "",
		"build/out.o": "",
		"drop.sql":    "\ufeff-- tidy\r\nDROP TABLE users;\r\n",
		"package.json": `{"scripts": {"preclean": "rm log", "clean": "rm -r build", "again": "show again; npm run again",
			"presay": "show pre", "say": "show", "postsay": "show post", "broken": "if", "prenone": "show none"}}`,
		"clean.sh":     "\ufeff#!/bin/sh\r\ncd \"$(dirname \"$0\")\"\r\ncase $1 in\r\nall) rm -r ~/cache;;\r\n*) rm -r build;;\r\nesac\r\n",
		"tool.py":      "#!/usr/bin/env python3\nimport shutil\nshutil.rmtree('/srv/data')\nshutil.rmtree(somewhere)\n",
		"self.sh":      "./self.sh\n",
		"remove.sh":    "rm a\n",
		"values.sh":    "path=/srv near=./a list=(/a /b)\nexport secret=hunter2\ncd src\n",
		"program.py":   "open('a')\nopen('b', 'w')\nrun(['rm', 'c'])\nrun(['rm', x])\nos.remove(x)\nos.remove()\nshutil.copy('d', $e)\n",
		"stack.sh":     "pushd src; pushd /",
		"change.diff":  "--- a/x\n+++ b/x\n",
		"comment.sql":  "# only MySQL has these\nDROP TABLE a;",
		"vendor/.git":  "",
		"vendor/lib/a": "",
		"binary":       "\x7fELF\x00\x00",
	} {
		must(t, os.MkdirAll(filepath.Dir(root+"/"+name), 0o755))
		must(t, os.WriteFile(root+"/"+name, []byte(content), 0o644))
	}
	for link, target := range map[string]string{
		"settings": ".env", "dangling": "../new", "up": "..", "loop": "loop", "absolute": root + "/src",
	} {
		must(t, os.Symlink(target, root+"/"+link))
	}
	return Place{Root: root, Home: home, Vars: map[string]string{"TMPDIR": "/scratch"}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func describe(t testing.TB, place Place, script string) Facts {
	return Describe(t.Context(), Call{Dir: place.Root, Command: script}, place)
}

// outline puts the effects, and the kinds of what is unreadable, on one line.
func outline(place Place, facts Facts) string {
	var parts []string
	for _, e := range facts.Effects {
		words := []string{string(e.Op), strings.Replace(e.Path, place.Home, "~", 1) + e.Host}
		if e.Rel != "" {
			words[1] = e.Rel
		} else if e.Remote && e.Path != "" {
			words[1] = e.Host + ":" + e.Path
		}
		if e.How != "" {
			words[0] += ":" + e.How
		}
		if e.Recursive {
			words = append(words, "-r")
		}
		if e.Filter != nil {
			words = append(words, fmt.Sprint(e.Filter))
		}
		parts = append(parts, strings.TrimSpace(strings.Join(words, " ")))
	}
	for _, u := range facts.Unreadable {
		parts = append(parts, "?"+u.Kind)
	}
	return strings.Join(parts, "; ")
}
