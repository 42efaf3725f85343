// Package docs tests the manual: it runs the commands that the pages show, and
// follows their links. docs/architecture.md tells writers how blocks are read.
package docs

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"baton/tests/harness"
)

// bin is the folder of the binaries under test.
var bin string

func TestMain(m *testing.M) {
	bin = harness.MustBuild()
	m.Run()
}

// A page is what the tests need of one Markdown file.
type page struct {
	name    string // from the top of the source tree
	blocks  []block
	spans   []string // inline code
	links   []string
	anchors []string
}

// A block is a fenced block, with what the comment before it says.
type block struct {
	at, language, text string
	notRun, file       string
	needs              []string
}

// generated reports whether a page is made from the code, and has a test of
// its own. The rule reference shows dangerous commands, which must never run.
func (p page) generated() bool { return p.name == "docs/rules.md" || p.name == "docs/commands.md" }

func readPages(t *testing.T) (pages []page) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(harness.Source(), "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	pages = append(pages, readPage(t, "README.md"))
	for _, path := range paths {
		pages = append(pages, readPage(t, "docs/"+filepath.Base(path)))
	}
	return pages
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(harness.Source(), name))
	if err != nil {
		t.Fatal(err)
	}
	return parsePage(name, source)
}

func parsePage(name string, source []byte) page {
	p := page{name: name}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			p.blocks = append(p.blocks, parseBlock(name, source, node))
		case *ast.CodeSpan:
			p.spans = append(p.spans, plainText(node, source))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.anchors = append(p.anchors, anchor(plainText(node, source)))
		}
		return ast.WalkContinue, nil
	})
	return p
}

var marker = regexp.MustCompile(`^<!-- (not run|file|needs): (.+) -->\s*$`)

func parseBlock(name string, source []byte, node *ast.FencedCodeBlock) block {
	b := block{at: name, language: string(node.Language(source)), text: string(node.Lines().Value(source))}
	if node.Lines().Len() > 0 {
		b.at = fmt.Sprintf("%s:%d", name, bytes.Count(source[:node.Lines().At(0).Start], []byte("\n")))
	}
	for before := node.PreviousSibling(); before != nil && before.Kind() == ast.KindHTMLBlock; before = before.PreviousSibling() {
		switch m := marker.FindStringSubmatch(string(before.Lines().Value(source))); {
		case m == nil:
		case m[1] == "not run":
			b.notRun = m[2]
		case m[1] == "file":
			b.file = m[2]
		default:
			b.needs = strings.Fields(m[2])
		}
	}
	return b
}

func plainText(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plainText(child, source))
	}
	return all.String()
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor returns the name that GitHub gives a heading.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
