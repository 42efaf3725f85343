package docs

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

// A step is one command of a block, and what the page says of it.
type step struct {
	stmt  *syntax.Stmt
	text  string
	exit  int
	shown string
}

var exitComment = regexp.MustCompile(`^ exits (\d+)`)

// steps returns the commands of an sh or console block.
func steps(b block) (all []step, err error) {
	if b.language == "sh" {
		return parseSteps(b.text)
	}
	for _, exchange := range strings.Split("\n"+b.text, "\n$ ")[1:] {
		// The command is the fewest lines that parse, and the rest is its output.
		var command string
		var some []step
		for line := range strings.Lines(exchange + "\n") {
			command += line
			if some, err = parseSteps(command); err == nil && !strings.HasSuffix(line, "\\\n") {
				break
			}
		}
		if err != nil {
			return nil, err
		}
		if len(some) > 0 {
			some[len(some)-1].shown = strings.TrimPrefix(exchange+"\n", command)
		}
		all = append(all, some...)
	}
	return all, nil
}

func parseSteps(script string) (all []step, err error) {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, err
	}
	for _, stmt := range file.Stmts {
		s := step{stmt: stmt, text: script[stmt.Pos().Offset():stmt.End().Offset()]}
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if comment, ok := node.(*syntax.Comment); ok {
				if m := exitComment.FindStringSubmatch(comment.Text); m != nil {
					s.exit, _ = strconv.Atoi(m[1]) // digits
				}
			}
			return true
		})
		all = append(all, s)
	}
	return all, nil
}

// shows reports whether a page's text stands for all that was printed. In it,
// "..." is any text within a line and, alone on a line, any lines.
func shows(shown, printed string) bool {
	var pattern, trimmed strings.Builder
	for line := range strings.Lines(strings.Trim(shown, "\n")) {
		if line = strings.TrimRight(line, " \n"); strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + `\n`)
		}
	}
	for line := range strings.Lines(strings.Trim(printed, "\n")) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(trimmed.String())
}

func TestShownOutputIsComparedWhole(t *testing.T) {
	t.Parallel()
	const printed = "Task 2f9c: HIGH\n  one \n  two\n"
	for shown, want := range map[string]bool{
		"Task 2f9c: HIGH\n  one\n  two\n": true,
		"Task ...: HIGH\n...\n":           true,
		"...\n  one\n  ...\n  two":        true,
		"Task ...: LOW\n...\n":            false,
		"Task 2f9c: HIGH\n  one\n":        false,
		"  one\n  two\n":                  false,
		"Task ...two\n":                   false,
		"Task 2.9c: HIGH\n...\n":          false,
	} {
		if shows(shown, printed) != want {
			t.Errorf("shows(%q) is %v", shown, !want)
		}
	}
}
