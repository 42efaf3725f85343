package evidence

import (
	"path"
	"slices"
	"strconv"

	"baton/engine/release"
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
