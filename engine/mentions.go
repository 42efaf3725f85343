package engine

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"baton/engine/eval"
)

// Mentions reports whether the project's or a pack's Rego holds id as a string.
// That is the only trace of a rule that has no METADATA for [Engine.Rules] to list.
func (e *Engine) Mentions(id string) bool {
	return slices.ContainsFunc(e.project.extensions, func(x *extension) bool {
		return slices.ContainsFunc(x.sources, func(s eval.Source) bool { return strings.Contains(s.Text, strconv.Quote(id)) })
	})
}

// UnknownRules lists the ids in the configuration's "rules" that no rule has.
func (e *Engine) UnknownRules(ctx context.Context) ([]string, error) {
	ids := slices.Sorted(maps.Keys(e.project.data.Config.Rules))
	if len(ids) == 0 {
		return nil, nil
	}
	rules, err := e.Rules(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(ids, func(id string) bool {
		_, known := e.ruleID(rules, id)
		return known
	}), nil
}

// ruleID returns an id as its rule spells it, and whether any rule has it.
func (e *Engine) ruleID(rules []Rule, id string) (string, bool) {
	if i := slices.IndexFunc(rules, func(r Rule) bool { return strings.EqualFold(r.ID, id) }); i >= 0 {
		return rules[i].ID, true
	}
	return id, e.Mentions(id)
}
