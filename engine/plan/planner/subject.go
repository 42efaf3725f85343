package planner

import (
	"cmp"
	"slices"
	"strings"

	"baton/engine/plan"
)

// subject returns all that a plan says of its work, and each path that it may write.
// What a foresight rule inserted speaks of precautions, and not of the work.
func subject(p *plan.Plan) (said string, files []string) {
	texts, files := []string{cmp.Or(strings.TrimSpace(p.Summary), "-")}, slices.Clone(p.Files)
	say := func(text string) {
		if text = beyond(p.Summary, text); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	say(p.Goal)
	for phase, step := range p.Steps() {
		files = append(files, step.AllowedPaths...)
		if phase.Foresight == "" {
			say(step.Description)
		}
		for _, member := range step.Team {
			files = append(files, member.AllowedPaths...)
			say(member.Description)
		}
	}
	return strings.Join(texts, "\n\n"), files
}

// beyond returns what a step says that the summary does not. A step that quotes the task
// behind "Review the result: " must not lend those words to it as context.
func beyond(summary, text string) string {
	if strings.Contains(summary, text) {
		return ""
	}
	if lead, rest, ok := strings.Cut(text, ": "); ok && strings.Contains(summary, strings.TrimSuffix(rest, "…")) {
		return lead
	}
	if at := strings.LastIndex(text, " ("); at > 0 && strings.Contains(summary, text[:at]) {
		return text[at:]
	}
	return text
}
