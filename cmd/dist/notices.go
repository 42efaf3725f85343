package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)\b`)

// linked is what "go list" says of a package.
type linked struct {
	// Root is the top of the package's module, or of Go itself.
	Dir, Root string
	Module    *struct {
		Path, Version string
		Main          bool
	}
}

// noticesFor returns the licences and notices of all the code of others in a
// target's binaries, which their terms require to go with every copy.
func noticesFor(system, arch string) ([]byte, error) {
	list := exec.Command("go", "list", "-buildvcs=false", "-deps", "-json=Dir,Root,Module", "./cmd/baton", "./cmd/baton-hook")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch), os.Stderr
	raw, err := list.Output()
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	for packages := json.NewDecoder(bytes.NewReader(raw)); packages.More(); {
		var p linked
		if err := packages.Decode(&p); err != nil {
			return nil, err
		}
		if err := p.addNotices(texts); err != nil {
			return nil, err
		}
	}
	out := bytes.NewBufferString("baton's binaries hold code from the projects below, each under the terms that follow its name.\n")
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(out, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 78), title, bytes.TrimRight(texts[title], "\r\n"))
	}
	return out.Bytes(), nil
}

// addNotices looks in the package's folder and each above it in its module, because code that a module copied in has terms of its own.
func (p linked) addNotices(texts map[string][]byte) error {
	owner := runtime.Version()
	if p.Module != nil {
		if p.Module.Main {
			return nil
		}
		owner = p.Module.Path + " " + p.Module.Version
	}
	found := false
	for dir := p.Dir; p.Root != "" && len(dir) >= len(p.Root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); !entry.IsDir() && noticeName.MatchString(entry.Name()) && filepath.Ext(path) != ".go" {
				text, readErr := os.ReadFile(path)
				texts[owner+": "+filepath.ToSlash(path[len(p.Root)+1:])] = text
				found, err = true, errors.Join(err, readErr)
			}
		}
		if err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("%s has no licence file in or above %s, so it cannot be passed on", owner, p.Dir)
	}
	return nil
}
