package pack

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"baton/engine/eval"
	"baton/engine/hint"
	"baton/engine/workspace"
)

//go:embed template
var template embed.FS

// CheckNewName refuses a name that would not serve as both a Rego package and a registry's repository.
func CheckNewName(name string) error {
	if !regexp.MustCompile(`^[a-z][a-z0-9]*([_-][a-z0-9]+)*$`).MatchString(name) {
		err := fmt.Errorf("%q cannot name a pack", name)
		return hint.With(err, "start with a letter, and use lower-case letters, digits and hyphens, as in card-payments")
	}
	return checkName(name)
}

// scaffold returns the files of a new pack. Nothing in them has any effect but one example rule.
func scaffold(name string) tree {
	blank, _ := embedded(template, "template") // the embedded tree cannot fail to be read
	files, fill := tree{}, strings.NewReplacer("{{name}}", name, "{{package}}", strings.ReplaceAll(name, "-", "_"))
	for path, f := range blank {
		files[strings.TrimSuffix(path, ".in")] = file{data: []byte(fill.Replace(string(f.data)))}
	}
	return files
}

// leftovers names the lines of the example rule that are still in the pack's modules.
func (p *Pack) leftovers() (found []Defect) {
	example := slices.DeleteFunc(strings.Split(string(scaffold(p.Name)["guard.rego"].data), "\n"), func(line string) bool {
		return !strings.Contains(strings.ReplaceAll(line, p.Name, ""), "sealed") && !strings.Contains(line, "drafts/")
	})
	for _, source := range p.sources(eval.IsModule) {
		var lines []string
		for i, line := range strings.Split(source.Text, "\n") {
			if slices.Contains(example, line) {
				lines = append(lines, strconv.Itoa(i+1))
			}
		}
		if len(lines) > 0 {
			message := "these lines are still from the example rule, and would ship with the pack: " + strings.Join(lines, ", ")
			found = append(found, Defect{File: source.Name, Message: message})
		}
	}
	return found
}

// Init writes a new pack that works as it is, and returns its files.
func Init(ws *workspace.Workspace, name string) ([]string, error) {
	if err := CheckNewName(name); err != nil {
		return nil, err
	}
	files := scaffold(name)
	dir := Dir(ws, name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return nil, err
	}
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return nil, hint.With(fmt.Errorf("the pack %s already exists, at %s", name, ws.Rel(dir)), "pick another name")
	} else if err != nil {
		return nil, err
	}
	if err := files.write(dir); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return files.names(), nil
}
