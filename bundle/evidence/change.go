package evidence

import (
	"slices"
	"strings"

	"baton/engine/redact"
	"baton/engine/report"
	"baton/engine/run"
)

// Change names the code that a run accepted by git's own ids, so that it can be matched to a commit. It holds none of the code.
type Change struct {
	TaskID string `json:"task_id"`
	RunID  string `json:"run_id"`
	// Base is the commit that the run started from, and Commits those that its steps named.
	Base    string        `json:"base"`
	Commits []string      `json:"commits"`
	Files   []ChangedFile `json:"files"`
}

// ChangedFile is a file as git ls-tree lists it. Mode and Object are all zeros if it was deleted.
type ChangedFile struct {
	Path   string `json:"path"`
	Mode   string `json:"mode"`
	Object string `json:"object"`
}

func changesOf(runs []*run.State) (changes []Change) {
	for _, s := range runs {
		c := Change{TaskID: s.TaskID, RunID: s.RunID, Base: s.Base, Commits: []string{}}
		for _, step := range s.Steps {
			if step.Commit != "" && !slices.Contains(c.Commits, step.Commit) {
				c.Commits = append(c.Commits, step.Commit)
			}
		}
		for _, path := range s.Changed() {
			if mode, object, ok := strings.Cut(s.Settled[path], " "); ok {
				c.Files = append(c.Files, ChangedFile{path, mode, object})
			}
		}
		if len(c.Files) > 0 {
			changes = append(changes, c)
		}
	}
	return changes
}

// addWork writes what the runs changed, and the report of the task's.
func (b *builder) addWork(runs []*run.State) (err error) {
	if changes := changesOf(runs); len(changes) > 0 {
		err = b.stage.writeJSON(changeFile, changes)
	}
	if b.run == nil || err != nil {
		return err
	}
	return b.stage.writeBytes(reportFile, []byte(redact.Text(report.Of(b.run).Markdown())))
}
