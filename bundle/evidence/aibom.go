package evidence

import (
	"cmp"
	"fmt"
	"strings"

	"baton/engine/markdown"
)

// markdown returns aibom.md.
func (a aibom) markdown(rules policy) []byte {
	d := &markdown.Doc{}
	d.Linef("# AIBOM -- %s\n", a.Subject.TaskID)
	for _, fact := range [][2]string{
		{"Task", a.Subject.Summary}, {"Run", a.Subject.Status}, {"Commits", a.Subject.CommitRange}, {"Made", a.GeneratedAt}, {"Chain anchor", a.Anchor},
		{"Rego at bundling", rules.RegoDigest},
	} {
		if fact[1] != "" {
			d.Linef("- %s: %s", fact[0], fact[1])
		}
	}
	if rules.RegoChanged {
		d.Linef("\n%s", RegoChange(rules.regoCounts().otherThan(rules.RegoDigest)))
	}
	c, services := a.Components, func(s *service) []any { return []any{s.Name, s.Calls, s.UsedBy} }
	table(d, "Models", "Model | Steps | Tokens | Agents", c.Models, func(m *model) []any { return []any{m.Name, m.Steps, m.Tokens, m.Agents} })
	table(d, "Agents", "Agent | Role | Model | Steps | Calls", c.Agents, func(g *agent) []any { return []any{g.Name, g.Role, g.Model, g.Steps, g.Calls} })
	table(d, "Clients", "Client | Calls | Used by", c.Clients, services)
	table(d, "MCP servers", "Server | Calls | Used by", c.Servers, services)
	table(d, "Packs", "Pack | Version | Status | From | SHA-256", c.Packs, func(p packRecord) []any { return []any{p.Name, p.Version, p.Status, p.Origin, p.Digest} })
	table(d, "Knowledge", "Document | Pack | Given to", a.Knowledge, func(k *document) []any { return []any{k.Name, k.Pack, k.UsedBy} })
	table(d, "Gates", "Gate | Command | Outcome", a.Gates, func(g gateLine) []any { return []any{g.Type, g.Command, g.Outcome} })
	return []byte(d.String())
}

func (n names) String() string { return strings.Join(n, ", ") }

func table[T any](d *markdown.Doc, title, heads string, items []T, row func(T) []any) {
	if d.Linef("\n## %s\n", title); len(items) == 0 {
		d.Linef("None recorded.")
		return
	}
	columns := strings.Count(heads, "|") + 1
	d.WriteString("| " + heads + " |\n|" + strings.Repeat("---|", columns) + "\n")
	for _, it := range items {
		cells := row(it)
		for i, cell := range cells {
			cells[i] = cmp.Or(fmt.Sprint(cell), "-")
		}
		d.Linef(strings.Repeat("| %s ", columns)+"|", cells...)
	}
}
