package run

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/change"
	"baton/engine/git"
	"baton/engine/submit"
	"baton/engine/surface"
	"baton/engine/text"
)

// work is a unit's change, and what its gates made of it.
type work struct {
	*capture
	own *change.Change
	// outside holds the files that a person has overridden the surface for.
	outside  []string
	commit   string
	tree     *Worktree
	remedies []string
}

// accept takes the work of a unit that gives no verdict through its gates.
func (r *Runner) accept(ctx context.Context, t *turn, u unit, sub Submission, receipt *Receipt) (*turn, error) {
	handover, err := r.handover(ctx, t, u, sub)
	if err != nil {
		return nil, err
	}
	sub.Commit, sub.Tokens = cmp.Or(sub.Commit, handover.Commit), cmp.Or(sub.Tokens, handover.Tokens)
	sub.Files = union(sub.Files, handover.Files)
	if handover.Status == Failed {
		sub.Error = cmp.Or(sub.Error, handover.Summary)
		return r.fail(ctx, t, u, sub, receipt)
	}
	w, err := r.examine(ctx, t, u, sub)
	if err != nil {
		return nil, err
	}
	if !w.passed() {
		return nil, r.turnDown(ctx, u, sub, w.capture, w.remedies...)
	}
	if len(w.own.Files) == 0 && u.Kind == KindWork && t.Base != "" {
		r.tellf("step %s changed no file", u.ID)
	}
	return r.change(ctx, func(now *turn) error {
		if w.tree == nil && slices.ContainsFunc(now.files.all.differences(w.files.all), func(path string) bool {
			return slices.Contains(w.own.Paths(), path)
		}) {
			return refuse("[gate:evidence] the files of step %s changed after its tests ran, so that output is stale", u.ID).
				then(submitCommand(u, sub.Role != ""))
		}
		step, err := r.conclude(t, now, u, sub, Complete)
		if err != nil {
			return err
		}
		step.Obligations = union(step.Obligations, handover.Obligations)
		r.take(now, step, w, sub.Justification)
		receipt.Result, receipt.Files = Complete, w.own.Paths()
		receipt.Checks, receipt.Advice = append(receipt.Checks, w.checks...), append(receipt.Advice, w.advice...)
		if len(handover.Surfaces) > 0 {
			return r.declare(ctx, now, u, handover.Surfaces)
		}
		for _, later := range now.undeclared(u) {
			r.tellf("step %s declared nothing for step %s, which cannot be dispatched as it is; have it declared with baton execute retry --step %[1]s, or run: %[3]s",
				u.ID, later.ID, later.Unready.Next[0])
		}
		if len(handover.Obligations) > 0 {
			return r.vet(ctx, now, "step "+u.ID+" is not accepted")
		}
		return nil
	})
}

// take stores work that has passed its gates.
func (r *Runner) take(t *turn, step *Step, w *work, justification string) {
	t.keep(w.capture)
	step.Files, step.Fingerprint = union(step.Files, w.own.Paths()), w.own.Fingerprint()
	// An earlier attempt's commit does not hold what this one changed.
	if w.commit != "" || len(w.own.Files) > 0 {
		step.Commit = w.commit
	}
	if len(w.outside) > 0 {
		r.override(t, Override{What: "surface", Phase: step.Phase, Step: step.ID, Files: w.outside}, justification)
	}
	if w.tree == nil {
		t.account(w.own.Paths())
	} else {
		step.Worktree = w.tree
	}
	t.logStep(EventAccepted, step, w.checks)
}

// handover reads the outcome, and the obligations claimed beside it.
func (r *Runner) handover(ctx context.Context, t *turn, u unit, sub Submission) (h submit.Handover, err error) {
	if strings.TrimSpace(sub.Outcome) != "" {
		if h, err = submit.ReadHandover(ctx, r.Engine, sub.Outcome, t.expect(u)); err != nil {
			return h, err
		}
	}
	if len(sub.Obligations) > 0 {
		claims, _ := json.Marshal(submit.Handover{Status: Complete, Obligations: sub.Obligations}) // it always encodes
		claimed, err := submit.ReadHandover(ctx, r.Engine, string(claims), t.expect(u))
		if err != nil {
			return h, err
		}
		h.Obligations, h.Warnings = union(h.Obligations, claimed.Obligations), append(h.Warnings, claimed.Warnings...)
	}
	r.tell(h.Warnings...)
	if len(h.Surfaces) > 0 && u.Kind != KindDesign {
		h.Surfaces = nil
		r.tell("only a design step can declare steps' files, so those in this handover are ignored")
	}
	return h, nil
}

// examine finds what a unit changed, and runs its gates on that.
func (r *Runner) examine(ctx context.Context, t *turn, u unit, sub Submission) (w *work, err error) {
	w = &work{capture: &capture{files: t.files}}
	base, changed, beside := t.Base, t.files.since(t.Settled), t.beside(u.ID)
	if t.inMain(u) {
		w.commit, err = r.committed(ctx, t, sub.Commit)
	} else if err = r.seal(ctx, t, u, w); err == nil {
		base, changed, beside = w.tree.Base, w.files.change, nil
	}
	if err != nil {
		return nil, err
	}
	if err := r.bound(ctx, t, u, sub, w, changed, beside); err != nil || !w.passed() {
		return w, err
	}
	orders, bounded := u.Checks, w.checks
	if w.commit != "" || sub.Commit != "" {
		orders = u.CommitChecks
	}
	if w.capture, err = r.capture(ctx, t, u, w.tree, w.files, orders); err != nil {
		return nil, err
	}
	w.remedies = append(w.remedies, testRemedies(u.Parent, w.checks)...)
	if sub.Justification != "" && !w.passed() {
		r.tell("here --force overrides only the write surface, and never a step's build or tests")
	}
	if !sub.DryRun {
		r.criticise(ctx, t, u, criteria([]unit{u}), w.capture)
	}
	w.checks = append(bounded, w.checks...)
	if w.tree != nil { // it is merged before the phase's gate
		err = r.backstop(ctx, u, w.capture, w.own.Paths())
	}
	if t.Base != "" && err == nil {
		err = r.advise(ctx, u, w.capture, base, w.own)
	}
	return w, err
}

// bound finds the unit's own part of a change, and holds that to its surface.
func (r *Runner) bound(ctx context.Context, t *turn, u unit, sub Submission, w *work, changed *change.Change, beside []unit) (err error) {
	reported := make([]string, len(sub.Files))
	for i, file := range sub.Files {
		if filepath.IsAbs(file) {
			file = r.ws().Rel(file)
		}
		reported[i] = path.Clean(filepath.ToSlash(strings.TrimSpace(file)))
		if t.Base == "" {
			changed.Files = append(changed.Files, change.File{Path: reported[i], Status: change.Modified, Kind: change.Regular})
		} else if !slices.Contains(union(changed.Paths(), t.Changed()), reported[i]) {
			r.tellf("step %s reports %s, which has not changed", u.ID, reported[i])
		}
	}
	var refused, admitted []surface.Finding
	if w.own, refused, err = r.hold(ctx, u, beside, changed); err != nil {
		return err
	}
	// A file that the step itself reports is not put down to a step beside it.
	if _, admitted, err = r.hold(ctx, u, nil, changed.Only(reported)); err != nil {
		return err
	}
	var faults []string
	if refused = slices.Concat(refused, admitted); sub.Justification != "" {
		w.outside = strays(refused)
	} else if len(refused) > 0 {
		for _, f := range refused {
			faults = append(faults, text.Clip(strings.TrimSuffix(f.Reason, "."), listLength))
		}
		faults = []string{strings.Join(few(union(faults)), ". ") + ". Undo that, or ask for the files." + crowded(strays(refused))}
		w.remedies = t.strayRemedies(u, strays(refused), sub.Role != "")
	}
	if u.Writes || len(faults) > 0 {
		check := r.finding("write-surface", u, faults)
		check.Fingerprint = w.own.Fingerprint()
		w.checks = append(w.checks, check)
	}
	return nil
}

func (t *turn) strayRemedies(u unit, paths []string, inRole bool) (remedies []string) {
	if inRole {
		return []string{"baton ask 'QUESTION'"}
	}
	for _, step := range t.Steps {
		if step.Status == Complete && slices.ContainsFunc(paths, func(path string) bool { return slices.Contains(step.Files, path) }) {
			remedies = append(remedies, fmt.Sprintf("baton execute retry --step %s --reason 'its files changed, so its evidence is stale'", step.ID))
		}
	}
	if !u.judges() {
		remedies = append(remedies, fmt.Sprintf("baton execute amend --step %s --files %s", u.ID, shellList(paths)))
	}
	return append(remedies, submitCommand(u, false)+" --force --justification 'WHY'")
}

// committed returns the commit that holds a step's work in the main checkout, if there is one.
func (r *Runner) committed(ctx context.Context, t *turn, claimed string) (string, error) {
	if t.Base == "" {
		return "", nil
	}
	if claimed != "" {
		repo, err := git.Open(ctx, r.ws().Main, r.ws().Env)
		if err != nil {
			return "", err
		}
		if commit, err := repo.Resolve(ctx, claimed+"^{commit}"); commit != "" || err != nil {
			return commit, err
		}
		r.tellf("there is no commit %q in this repository, so it is not recorded", claimed)
	}
	head, err := t.files.checkout.Head(ctx)
	if head == t.Base || slices.ContainsFunc(t.Steps, func(s *Step) bool { return s.Commit == head || s.Worktree != nil && s.Worktree.Merge == head }) {
		return "", err
	}
	return head, err
}
