package docs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"baton/tests/harness"
)

// TestWhatIsNotRunExists holds the commands that no test runs, in blocks and
// in sentences, to baton's command tree and to the Makefile.
func TestWhatIsNotRunExists(t *testing.T) {
	t.Parallel()
	tree := newTree(t)
	for _, p := range readPages(t) {
		if p.generated() {
			continue
		}
		for _, span := range p.spans {
			if words := strings.Fields(span); len(words) > 1 && words[0] == "baton" {
				if _, _, err := tree.find(words[1:]); err != nil {
					t.Errorf("%s: %s: %v", p.name, span, err)
				}
			}
		}
		for _, b := range p.blocks {
			if b.notRun == "" && b.file == "" {
				continue
			}
			for _, words := range commandsIn(t, b) {
				if err := tree.parse(words); err != nil {
					t.Errorf("%s: %q: %v", b.at, words, err)
				}
			}
		}
	}
}

func TestAWrongCommandIsFound(t *testing.T) {
	t.Parallel()
	tree := newTree(t)
	for _, line := range []string{"baton innit", "baton packs instal x", "baton init --clients x", "baton execute gate --phase-id x", "make nothing"} {
		if tree.parse(strings.Fields(line)) == nil {
			t.Errorf("%q passes", line)
		}
	}
}

var yamlCommand = regexp.MustCompile(`(?m)\b(?:run|entry): (baton .*)$`)

// commandsIn returns the words of each command in a script, or in a YAML file's steps.
func commandsIn(t *testing.T, b block) (commands [][]string) {
	if b.language == "yaml" {
		var script string
		for _, m := range yamlCommand.FindAllStringSubmatch(b.text, -1) {
			script += m[1] + "\n"
		}
		b.language, b.text = "sh", script
	}
	if b.language != "sh" && b.language != "console" {
		return nil
	}
	all, err := steps(b)
	if err != nil {
		t.Errorf("%s: %v", b.at, err)
	}
	for _, s := range all {
		syntax.Walk(s.stmt, func(node syntax.Node) bool {
			if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
				var words []string
				for _, arg := range call.Args {
					word, _ := expand.Literal(nil, arg) // a substitution is left empty
					words = append(words, word)
				}
				commands = append(commands, words)
			}
			return true
		})
	}
	return commands
}

// A tree asks the built baton for its commands and flags, once for each.
type tree struct {
	project  *harness.Project
	makefile string
	answers  map[string]string
}

func newTree(t *testing.T) tree {
	makefile, err := os.ReadFile(filepath.Join(harness.Source(), "Makefile"))
	if err != nil {
		t.Fatal(err)
	}
	return tree{harness.NewProject(t, bin), string(makefile), map[string]string{}}
}

func (c tree) help(path []string) string {
	key := strings.Join(path, " ")
	if _, ok := c.answers[key]; !ok {
		c.answers[key] = c.project.Run(nil, slices.Concat([]string{"baton"}, path, []string{"--help"})...).Stdout
	}
	return c.answers[key]
}

var (
	commandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
	flagName    = regexp.MustCompile(`^--?[a-z][a-z-]*`)
)

// find splits arguments into a command's path and the rest, and checks the names of both.
func (c tree) find(args []string) (path, rest []string, err error) {
	for rest = args; len(rest) > 0 && commandName.MatchString(rest[0]) && strings.Contains(c.help(path), " [command]"); rest = rest[1:] {
		parent := c.help(path)
		if path = append(path, rest[0]); c.help(path) == parent || c.help(path) == "" {
			return nil, nil, fmt.Errorf("baton has no command %q", strings.Join(path, " "))
		}
	}
	for _, arg := range rest {
		if arg == "--" {
			break
		}
		if flag := flagName.FindString(arg); flag != "" && !regexp.MustCompile(`\s`+flag+`[\s,\[]`).MatchString(c.help(path)) {
			return nil, nil, fmt.Errorf("its help has no flag %s", flag)
		}
	}
	return path, rest, nil
}

// parse checks a whole command line. With --help, baton reads its flags and does nothing.
func (c tree) parse(words []string) error {
	if words[0] == "exec" {
		words = words[1:]
	}
	switch words[0] {
	case "make":
		for _, word := range words[1:] {
			if commandName.MatchString(word) && !strings.Contains(c.makefile, "\n"+word+":") {
				return fmt.Errorf("the Makefile has no target %s", word)
			}
		}
	case "baton":
		path, rest, err := c.find(words[1:])
		if err != nil {
			return err
		}
		if answer := c.project.Run(nil, slices.Concat([]string{"baton"}, path, []string{"--help"}, rest)...); answer.Exit != 0 {
			return fmt.Errorf("baton says: %s", answer.Stderr)
		}
	}
	return nil
}
