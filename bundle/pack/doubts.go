package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"baton/engine/eval"
	"baton/engine/workspace"
)

// entryPoints are the sets that baton reads from a module.
var entryPoints = []string{"findings", "foresight"}

// Doubts returns what lets the pack load, and yet may keep one of its rules from ever matching.
// A first-party pack as it is shipped has none, and is spared the compile.
func (p *Pack) Doubts() []Defect {
	if shipped, err := firstPartyPack(p.Name); err == nil && shipped.ContentDigest() == p.ContentDigest() {
		return nil
	}
	return doubts(p.sources(eval.IsModule), nil)
}

// ProjectDoubts is [Pack.Doubts] for the project's own Rego and each of its packs.
// It compiles them, so no hook calls it. Loading the policy names what cannot be read.
func ProjectDoubts(ws *workspace.Workspace) (found []Defect) {
	if own, err := ownRego(ws); err == nil {
		sources := own.sources(eval.IsModule)
		found = doubts(sources, eval.LibraryFor(sources))
	}
	names, _ := Names(ws)
	for _, name := range names {
		if p, err := Read(Dir(ws, name)); err == nil {
			found = append(found, p.Doubts()...)
		}
	}
	return found
}

func doubts(sources, lib []eval.Source) []Defect {
	if len(sources) == 0 {
		return nil
	}
	found := defectsOf("", errors.Join(eval.CheckTypes(sources, lib)...))
	for i := range found {
		found[i].Message += "; that rule may never match"
	}
	return append(found, unreadSets(sources)...)
}

// unreadSets names each set that neither baton nor another rule reads, such as conftest's "deny".
func unreadSets(sources []eval.Source) (found []Defect) {
	modules, _ := eval.Parse(sources...) // what does not parse is a defect already
	read := map[string]bool{}
	mark := func(term *ast.Term) bool {
		switch value := term.Value.(type) {
		case ast.Var:
			read[string(value)] = true
		case ast.Ref:
			for _, part := range value {
				read[strings.Trim(part.String(), `"`)] = true
			}
		}
		return false
	}
	for _, module := range modules {
		ast.WalkRules(module, func(rule *ast.Rule) bool {
			for _, term := range []*ast.Term{rule.Head.Key, rule.Head.Value} {
				if term != nil {
					ast.WalkTerms(term, mark)
				}
			}
			ast.WalkTerms(rule.Body, mark)
			return false
		})
	}
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		for _, rule := range modules[file].Rules {
			name := rule.Head.Ref()[0].String()
			if rule.Head.RuleKind() == ast.MultiValue && !read[name] && !slices.Contains(entryPoints, name) {
				message := fmt.Sprintf(`nothing reads the set %q; a guard rule adds {rule, action, reason, instead} to "findings"`, name)
				found = append(found, Defect{File: file, Line: rule.Location.Row, Message: message})
			}
		}
	}
	return found
}

// checkEntryPoints refuses Rego of which baton would read nothing.
func (p *Pack) checkEntryPoints() []Defect {
	sources := p.sources(eval.IsModule)
	modules, err := eval.Parse(sources...)
	if err != nil || len(sources) == 0 {
		return nil
	}
	for _, module := range modules {
		for _, rule := range module.Rules {
			if slices.Contains(entryPoints, rule.Head.Ref()[0].String()) {
				return nil
			}
		}
	}
	if unread := unreadSets(sources); len(unread) > 0 {
		return unread
	}
	return []Defect{{File: sources[0].Name, Message: `this pack defines no "findings", so its Rego has no effect`}}
}
