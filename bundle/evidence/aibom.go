package evidence

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"baton/engine/release"
	"baton/engine/text"
)

// cycloneDX is the part of CycloneDX 1.6 that an AIBOM needs.
type cycloneDX struct {
	Format      string `json:"bomFormat"`
	SpecVersion string `json:"specVersion"`
	Version     int    `json:"version"`
	Metadata    struct {
		Timestamp string `json:"timestamp"`
		Tools     struct {
			Components []component `json:"components"`
		} `json:"tools"`
		Component component `json:"component"`
	} `json:"metadata"`
	Components   []component  `json:"components"`
	Services     []component  `json:"services"`
	Dependencies []dependency `json:"dependencies"`
}

// component is also a service, which has no type.
type component struct {
	Type        string     `json:"type,omitempty"`
	Ref         string     `json:"bom-ref"`
	Name        string     `json:"name"`
	Version     string     `json:"version,omitempty"`
	Description string     `json:"description,omitempty"`
	Hashes      []checksum `json:"hashes,omitempty"`
	Properties  []property `json:"properties"`
}

type checksum struct {
	Algorithm string `json:"alg"`
	Content   string `json:"content"`
}

type property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type dependency struct {
	Ref       string `json:"ref"`
	DependsOn names  `json:"dependsOn"`
}

func newComponent(cdxType, kind, name string, more ...property) component {
	properties := slices.DeleteFunc(append([]property{{"baton:kind", kind}}, more...), func(p property) bool { return p.Value == "" })
	return component{Type: cdxType, Ref: kind + ":" + name, Name: name, Properties: properties}
}

func counted(name string, n int) property { return property{"baton:" + name, strconv.Itoa(n)} }

func (a aibom) cycloneDX() cycloneDX {
	bom := cycloneDX{Format: "CycloneDX", SpecVersion: "1.6", Version: 1, Components: []component{}, Services: []component{}}
	work := newComponent("application", "work", a.Subject.TaskID, property{"baton:chain_anchor", a.Anchor})
	work.Description = a.Subject.Summary
	bom.Metadata.Timestamp, bom.Metadata.Component = a.GeneratedAt, work
	bom.Metadata.Tools.Components = []component{newComponent("application", "generator", generator)}
	bom.Metadata.Tools.Components[0].Version = release.Current().Version

	graph := map[string]*dependency{}
	// The work depends on each part, and so do the agents that used it.
	add := func(list *[]component, c component, agents names) {
		*list = append(*list, c)
		item(graph, work.Ref, dependency{Ref: work.Ref}).DependsOn.add(c.Ref)
		for _, name := range agents {
			if slices.ContainsFunc(a.Components.Agents, func(known *agent) bool { return known.Name == name }) {
				item(graph, "agent:"+name, dependency{Ref: "agent:" + name}).DependsOn.add(c.Ref)
			}
		}
	}
	for _, m := range a.Components.Models {
		add(&bom.Components, newComponent("machine-learning-model", "model", m.Name, counted("steps", m.Steps), counted("tokens", m.Tokens)), m.Agents)
	}
	for _, g := range a.Components.Agents {
		add(&bom.Components, newComponent("application", "agent", g.Name, counted("steps", g.Steps), counted("calls", g.Calls), property{"baton:role", g.Role}), nil)
	}
	for _, c := range a.Components.Clients {
		add(&bom.Components, newComponent("application", "client", c.Name, counted("calls", c.Calls)), c.UsedBy)
	}
	for _, s := range a.Components.Servers {
		add(&bom.Services, newComponent("", "mcp-server", s.Name, counted("calls", s.Calls)), s.UsedBy)
	}
	for _, p := range a.Components.Packs {
		c := newComponent("library", "pack", p.Name, property{"baton:status", p.Status}, property{"baton:signer", p.Signer})
		if c.Version = p.Version; p.Digest != "" {
			c.Hashes = []checksum{{"SHA-256", p.Digest}}
		}
		add(&bom.Components, c, nil)
	}
	for _, d := range a.Knowledge {
		add(&bom.Components, newComponent("data", "knowledge", path.Join(d.Pack, d.Name)), d.UsedBy)
	}
	bom.Dependencies = []dependency{}
	for _, d := range listOf(graph) {
		bom.Dependencies = append(bom.Dependencies, *d)
	}
	return bom
}

// markdown returns aibom.md.
func (a aibom) markdown(rules policy) []byte {
	page := fmt.Appendf(nil, "# AIBOM -- %s\n\n", literal(a.Subject.TaskID))
	for _, fact := range [][2]string{
		{"Task", a.Subject.Summary}, {"Run", a.Subject.Status}, {"Commits", a.Subject.CommitRange}, {"Made", a.GeneratedAt}, {"Chain anchor", a.Anchor},
		{"Rego at bundling", rules.RegoDigest},
	} {
		if fact[1] != "" {
			page = fmt.Appendf(page, "- %s: %s\n", fact[0], literal(fact[1]))
		}
	}
	if rules.RegoChanged {
		page = fmt.Appendf(page, "\n%s\n", RegoChange(rules.regoCounts().otherThan(rules.RegoDigest)))
	}
	services := func(s *service) []any { return []any{s.Name, s.Calls, s.UsedBy} }
	return slices.Concat(page,
		table("Models", "Model | Steps | Tokens | Agents", a.Components.Models, func(m *model) []any { return []any{m.Name, m.Steps, m.Tokens, m.Agents} }),
		table("Agents", "Agent | Role | Model | Steps | Calls", a.Components.Agents, func(g *agent) []any { return []any{g.Name, g.Role, g.Model, g.Steps, g.Calls} }),
		table("Clients", "Client | Calls | Used by", a.Components.Clients, services),
		table("MCP servers", "Server | Calls | Used by", a.Components.Servers, services),
		table("Packs", "Pack | Version | Status | From | SHA-256", a.Components.Packs, func(p packRecord) []any { return []any{p.Name, p.Version, p.Status, p.Origin, p.Digest} }),
		table("Knowledge", "Document | Pack | Given to", a.Knowledge, func(d *document) []any { return []any{d.Name, d.Pack, d.UsedBy} }),
		table("Gates", "Gate | Command | Outcome", a.Gates, func(g gateLine) []any { return []any{g.Type, g.Command, g.Outcome} }),
	)
}

func (n names) String() string { return strings.Join(n, ", ") }

func table[T any](title, heads string, items []T, row func(T) []any) []byte {
	if len(items) == 0 {
		return fmt.Appendf(nil, "\n## %s\n\nNone recorded.\n", title)
	}
	page := fmt.Appendf(nil, "\n## %s\n\n| %s |\n|---|%s\n", title, heads, strings.Repeat("---|", strings.Count(heads, "|")))
	for _, it := range items {
		for _, cell := range row(it) {
			page = fmt.Appendf(page, "| %s ", literal(cmp.Or(fmt.Sprint(cell), "-")))
		}
		page = append(page, "|\n"...)
	}
	return page
}

// literal keeps text from being read as Markdown or HTML.
func literal(s string) string {
	return strings.NewReplacer(`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "[", `\[`, "<", "&lt;", "&", "&amp;").Replace(text.Line(s))
}
