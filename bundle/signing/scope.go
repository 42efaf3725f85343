package signing

import (
	"fmt"
	"slices"
	"strings"
)

// Use is a kind of thing that a key signs.
type Use string

// The uses. Verdicts stands for those of every role; [VerdictsOf] names one role's.
const (
	Packs       Use = "pack"
	Evidence    Use = "evidence"
	Checkpoints Use = "checkpoint"
	Approvals   Use = "approval"
	Verdicts    Use = "verdict"
)

// VerdictsOf returns the use of signing one agent's verdicts.
func VerdictsOf(agent string) Use { return Verdicts + ":" + Use(strings.ToLower(agent)) }

// Scope is what a trusted key may sign. Nil means anything.
type Scope []Use

// ParseScope reads uses as people type them.
func ParseScope(words []string) (Scope, error) {
	const known = "pack, evidence, checkpoint, approval, verdict or verdict:AGENT"
	if words != nil && len(words) == 0 {
		return nil, fmt.Errorf("the list of what the key may sign is empty; give %s", known)
	}
	var scope Scope
	for _, word := range words {
		kind, agent, named := strings.Cut(strings.ToLower(word), ":")
		use, agent := Use(strings.TrimSuffix(strings.TrimSpace(kind), "s")), strings.TrimSpace(agent)
		switch {
		case named && use == Verdicts && CheckName(agent) == nil:
			use = VerdictsOf(agent)
		case named || !slices.Contains(Scope{Packs, Evidence, Checkpoints, Approvals, Verdicts}, use):
			return nil, fmt.Errorf("%q is nothing that a key signs; give %s", word, known)
		}
		scope = append(scope, use)
	}
	slices.Sort(scope)
	return slices.Compact(scope), nil
}

// Names reports whether the scope lists this very use. An agent's flavour, such as auditor--pci, counts as the agent.
func (s Scope) Names(use Use) bool {
	base, _, _ := strings.Cut(string(use), "--")
	return slices.Contains(s, use) || slices.Contains(s, Use(base))
}

func (s Scope) allows(use Use) bool {
	kind, _, _ := strings.Cut(string(use), ":")
	return s == nil || s.Names(use) || s.Names(Use(kind))
}

func (s Scope) words() (words []string) {
	for _, use := range s {
		words = append(words, string(use))
	}
	return words
}

// String lists the uses.
func (s Scope) String() string {
	if s == nil {
		return "anything"
	}
	return strings.Join(s.words(), ", ")
}
