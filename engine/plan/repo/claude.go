package repo

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"baton/engine/lazy"
	"baton/engine/text"
)

var (
	frontMatter = lazy.Regexp(`(?s)\A\s*---[ \t]*\n(.*?)\n---`)
	// frontField matches a field and its indented lines. Agents' descriptions
	// are often not valid YAML, and the clients that read them do not mind.
	frontField = lazy.Regexp(`(?m)^(\w+)[ \t]*:(.*(?:\n[ \t-].*)*)`)
	heading    = lazy.Regexp(`(?m)^#+[ \t]+(.+)`)
	checkbox   = lazy.Regexp(`(?m)^[ \t]*(?:[-*+]|\d+[.)])[ \t]+\[[ xX]\][ \t]+(.*\S)`)
)

// Agent is one that .claude/agents defines.
type Agent struct {
	Name  string `json:"name"`
	Model string `json:"model"`
}

// Document is a Markdown file of the project's knowledge, or of a pack's.
type Document struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
	// About holds its title, and the name, description and tags of its front matter.
	About string `json:"about"`
	// Pack is the pack that it came with, if any.
	Pack string `json:"pack"`
	// Checklist holds the items of a pack's rubric.md.
	Checklist []string `json:"checklist,omitempty"`
}

func (g *gatherer) readAgents() {
	g.eachMarkdown(".claude/agents", func(file, body string) {
		fields, name := front(body), strings.TrimSuffix(path.Base(file), path.Ext(file))
		if fields["name"] != "" || !strings.EqualFold(name, "readme") {
			g.facts.Agents = append(g.facts.Agents, Agent{Name: cmp.Or(fields["name"], name), Model: fields["model"]})
		}
	})
}

func (g *gatherer) readKnowledge() {
	g.eachMarkdown(".claude/knowledge", func(file, body string) {
		g.facts.Knowledge = append(g.facts.Knowledge, Describe(file, body))
	})
	packs, _ := os.ReadDir(g.ws.Claude("packs")) // the engine reports a folder of packs that cannot be read
	for _, pack := range packs {
		dir := ".claude/packs/" + pack.Name()
		g.eachMarkdown(dir, func(file, body string) {
			doc := Describe(file, body)
			doc.Pack = pack.Name()
			if file == dir+"/rubric.md" {
				for _, item := range checkbox().FindAllStringSubmatch(body, -1) {
					doc.Checklist = append(doc.Checklist, item[1])
				}
			}
			g.facts.Knowledge = append(g.facts.Knowledge, doc)
		})
	}
}

// Describe returns the facts of a document.
func Describe(file, body string) Document {
	fields := front(body)
	about := []string{fields["name"], fields["title"], fields["description"], fields["tags"]}
	if title := heading().FindStringSubmatch(body); title != nil {
		about = append(about, title[1])
	}
	return Document{Path: file, Bytes: len(body), About: strings.Join(strings.Fields(strings.Join(about, " ")), " ")}
}

func (g *gatherer) eachMarkdown(dir string, visit func(file, body string)) {
	_ = fs.WalkDir(os.DirFS(g.ws.Root), dir, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(path.Ext(file), ".md") {
			var raw []byte
			if raw, err = g.read(file); err == nil {
				visit(file, strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text.Decode(raw))))
			}
		}
		if err != nil && (file != dir || !errors.Is(err, fs.ErrNotExist)) {
			g.notef("left out of the plan: %v", err)
		}
		return nil
	})
}

func front(body string) map[string]string {
	fields := map[string]string{}
	if block := frontMatter().FindStringSubmatch(body); block != nil {
		for _, field := range frontField().FindAllStringSubmatch(block[1], -1) {
			fields[strings.ToLower(field[1])] = strings.Trim(field[2], " \t\n\"'")
		}
	}
	return fields
}
