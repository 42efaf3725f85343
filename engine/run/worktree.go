package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"baton/engine/hint"
	"baton/engine/lineage"
	"baton/engine/text"
)

func (r *Runner) openWorktree(ctx context.Context, t *turn, u unit) error {
	if !u.Writes {
		return badInput("step %s writes nothing, so it needs no worktree", u.ID)
	}
	if t.Base == "" {
		return refuse("a worktree needs a git repository")
	}
	tree, err := lineage.Open(ctx, r.ws(), t.TaskID, u.ID)
	if err != nil {
		return err
	}
	uncommitted, err := t.files.checkout.Since(ctx, tree.Base)
	if err != nil {
		return err
	}
	if missing := uncommitted.Only(t.Changed()).Paths(); len(missing) > 0 {
		r.tellf("the worktree lacks what earlier steps left uncommitted; commit it, and baton brings it in before the merge: %s", list(missing))
	}
	t.progress(u).Worktree = &Worktree{Dir: tree.Dir, Branch: tree.Branch, Base: tree.Base}
	return nil
}

func commitMessage(u unit) string {
	return fmt.Sprintf("%s\n\nStep %s, by %s.", text.Clip(text.Line(u.Task), 72), u.ID, u.Agent)
}

// seal commits what a unit left in its worktree, and makes that commit the work to judge.
func (r *Runner) seal(ctx context.Context, t *turn, u unit, w *work) error {
	tree, err := lineage.Open(ctx, r.ws(), t.TaskID, u.ID)
	if err != nil {
		return err
	}
	if err := r.sweep(ctx, t, &Worktree{Dir: tree.Dir, Base: tree.Base}); err != nil {
		return err
	}
	seal, err := tree.Seal(ctx, commitMessage(u))
	if err != nil {
		return err
	}
	w.commit, w.tree = seal.Commit, &Worktree{Dir: tree.Dir, Branch: tree.Branch, Base: seal.Base}
	w.files, err = r.look(ctx, t.State, w.tree)
	return err
}

// mergeEntry is the audit entry's account of a merge.
type mergeEntry struct {
	Step   string `json:"step_id"`
	Commit string `json:"commit"`
	Worktree
}

// merge brings a unit's reviewed commit into the main checkout. If the commit
// or the base is not the reviewed one, its gates run again.
func (r *Runner) merge(ctx context.Context, t *turn, u unit) (*turn, error) {
	step := t.Step(u.ID)
	tree, err := lineage.Open(ctx, r.ws(), t.TaskID, u.ID)
	if err != nil {
		return nil, obstacle(u, err)
	}
	if err := r.sweep(ctx, t, step.Worktree); err != nil {
		return nil, err
	}
	merged, err := tree.Merge(ctx, lineage.Seal{Base: step.Worktree.Base, Commit: step.Commit}, "Merge: "+commitMessage(u))
	if _, moved := errors.AsType[*lineage.BaseMovedError](err); moved {
		r.tellf("[gate:lineage] the base of step %s has moved since its review, so its gates run again", u.ID)
		if _, err = tree.Rebase(ctx); err == nil {
			return r.reprove(ctx, t, u)
		}
	}
	_, conflict := errors.AsType[*lineage.ConflictError](err)
	if _, unreviewed := errors.AsType[*lineage.UnreviewedError](err); conflict || unreviewed {
		return r.bounce(ctx, u, nil, "[gate:lineage] "+err.Error())
	}
	if err != nil {
		return nil, obstacle(u, err)
	}
	next, err := r.change(ctx, func(now *turn) error {
		step := now.Step(u.ID)
		step.Worktree.Merge = merged
		now.tick()
		now.account(step.Files)
		now.log(EventMerged, u.Agent, mergeEntry{u.ID, step.Commit, *step.Worktree})
		return nil
	})
	if err == nil {
		if err := tree.Remove(ctx); err != nil {
			r.tellf("the worktree of step %s is merged, but could not be removed: %v", u.ID, err)
		}
	}
	return next, err
}

// obstacle is the refusal for a merge that a person must clear the way for.
func obstacle(u unit, err error) error {
	refusal := refuse("[gate:lineage] step %s is not merged: %v", u.ID, err).then("baton execute next")
	if next := hint.Of(err); next != "" {
		refusal.Message += "; " + next
	}
	return refusal
}

// reprove runs a unit's gates on its new base, and has its checkpoint held again.
func (r *Runner) reprove(ctx context.Context, t *turn, u unit) (*turn, error) {
	w, err := r.examine(ctx, t, u, Submission{})
	if err != nil {
		return nil, err
	}
	if !w.passed() {
		feedback := []string{"[gate:lineage] the base moved, and the step's gates fail on the new one"}
		for _, check := range w.checks {
			if !check.Passed {
				feedback = append(feedback, check.defect())
			}
		}
		return r.bounce(ctx, u, w.capture, feedback...)
	}
	return r.change(ctx, func(now *turn) error {
		step := now.Step(u.ID)
		if step.Seq > t.Seq {
			return nil // it was sent back meanwhile
		}
		step.Seq = now.tick()
		r.take(now, step, w, "")
		if checkpoints := now.units(func(other unit) bool { return other.Of == u.ID }); len(checkpoints) > 0 {
			now.reopen(ids(checkpoints), nil, "the base moved after the checkpoint")
		}
		return nil
	})
}

// bounce sends a unit back to its worktree.
func (r *Runner) bounce(ctx context.Context, u unit, c *capture, feedback ...string) (*turn, error) {
	r.tellf("step %s is not merged, and goes back to its agent: %s", u.ID, feedback[0])
	return r.change(ctx, func(now *turn) error {
		now.sendBack([]string{u.ID}, feedback...)
		if c != nil {
			now.keep(c)
		}
		return nil
	})
}

// sweep removes from a worktree what baton's own commands left there, so that it is in no commit.
func (r *Runner) sweep(ctx context.Context, t *turn, tree *Worktree) error {
	if len(t.Byproducts) == 0 {
		return nil
	}
	f, err := r.look(ctx, t.State, tree)
	for path, digest := range f.all {
		if t.Byproducts[path] == digest {
			err = errors.Join(err, os.Remove(filepath.Join(tree.Dir, path)))
		}
	}
	return err
}
