package lineage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/change"
	"baton/engine/git"
	"baton/engine/lazy"
	"baton/engine/workspace"
)

// Seal names what is reviewed: one commit, against one base.
type Seal struct {
	Base   string `json:"base"`
	Commit string `json:"commit"`
}

// Seal commits what the step left uncommitted, with this message, and returns what there is to review.
func (w *Worktree) Seal(ctx context.Context, message string) (seal Seal, err error) {
	err = w.locked(ctx, func() error {
		seal, err = w.seal(ctx, message)
		return err
	})
	return seal, err
}

func (w *Worktree) seal(ctx context.Context, message string) (Seal, error) {
	if err := w.onBranch(ctx); err != nil {
		return Seal{}, err
	}
	left, err := w.leftovers(ctx)
	if err != nil {
		return Seal{}, err
	}
	if merging := workspace.Exists(filepath.Join(w.admin(), "MERGE_HEAD")); merging || len(left) > 0 {
		if err := w.commit(ctx, message, merging); err != nil {
			return Seal{}, err
		}
		if left, err = w.leftovers(ctx); err != nil {
			return Seal{}, err
		}
	}
	if len(left) > 0 {
		return Seal{}, &Error{
			"git does not commit the changes to " + named(left),
			`commit inside a submodule first; take a file's mark off with "git update-index --no-assume-unchanged" or --no-skip-worktree`,
		}
	}
	return w.current(ctx)
}

// onBranch also keeps git from finding the main checkout, as it would from a worktree that lost its .git.
func (w *Worktree) onBranch(ctx context.Context) error {
	ref, err := w.own.Line(ctx, "symbolic-ref", "--quiet", "HEAD")
	if err != nil && !git.No(err) || ref == w.ref() {
		return err
	}
	return &Error{
		fmt.Sprintf("the worktree %s is not on its branch", w.ws.Rel(w.top)),
		fmt.Sprintf(`run "git switch -C %s" there, or "git worktree repair" if the project was moved`, w.Branch),
	}
}

func (w *Worktree) leftovers(ctx context.Context) ([]string, error) {
	checkout, err := change.Open(ctx, w.top, w.ws.Env)
	if err != nil {
		return nil, err
	}
	ch, err := checkout.WithFiltersUnsafe().Since(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	return ch.Paths(), nil
}

var conflictMarker = lazy.Regexp(`(?m)^(<{7}|>{7}) `)

func (w *Worktree) commit(ctx context.Context, message string, merging bool) error {
	if merging {
		unmerged, err := w.unmerged(ctx)
		if err != nil {
			return err
		}
		if unmerged = slices.DeleteFunc(unmerged, func(path string) bool {
			raw, _ := os.ReadFile(filepath.Join(w.top, path)) // to delete a file resolves it
			return !conflictMarker().Match(raw)
		}); len(unmerged) > 0 {
			return &ConflictError{unmerged}
		}
	}
	// The brackets keep git from complaining of a path that it ignores anyway.
	if _, err := w.own.Run(ctx, "add", "--all", "--", ".", ":(exclude)[.]claude/team-context/*", ":(exclude)[.]claude/worktrees/*"); err != nil {
		return err
	}
	_, err := w.own.Feed(ctx, cmp.Or(strings.TrimSpace(message), w.Branch), "commit", "--quiet", "--file=-", "--cleanup=whitespace")
	if git.No(err) { // nothing to commit, which seal explains
		return nil
	}
	return err
}

func (w *Worktree) unmerged(ctx context.Context) ([]string, error) {
	paths, err := w.own.List(ctx, "diff-files", "-z", "--name-only", "--diff-filter=U")
	return slices.Compact(paths), err
}

// current returns the branch's commit and its base, and notes the base in w.
func (w *Worktree) current(ctx context.Context) (seal Seal, err error) {
	if seal.Commit, err = w.main.Line(ctx, "rev-parse", "--verify", w.ref()); err != nil {
		return Seal{}, err
	}
	if seal.Base, err = w.main.Line(ctx, "merge-base", "HEAD", seal.Commit); git.No(err) {
		err = &Error{w.Branch + " shares no history with the main checkout", "switch the main checkout back to the branch that the run began on"}
	}
	if err == nil && seal.Base == seal.Commit {
		var base string
		_, base, err = w.mergeOf(ctx, seal.Commit)
		seal.Base = cmp.Or(base, seal.Base)
	}
	w.Base = seal.Base
	return seal, err
}

// mergeOf returns the commit that merged this one into the main checkout, and its base; or none.
func (w *Worktree) mergeOf(ctx context.Context, commit string) (merge, base string, err error) {
	out, err := w.main.Run(ctx, "rev-list", "--merges", "--parents", commit+"..HEAD", "--")
	for line := range strings.Lines(out) {
		if ids := strings.Fields(line); ids[2] == commit {
			merge, base = ids[0], ids[1]
		}
	}
	return merge, base, err
}

// Rebase brings the step's work onto the main checkout's HEAD, by a merge in the
// worktree, and seals it. After a [ConflictError], resolve the files and seal.
func (w *Worktree) Rebase(ctx context.Context) (seal Seal, err error) {
	err = w.locked(ctx, func() error {
		if _, err := w.seal(ctx, "Keep the work of "+w.Branch); err != nil {
			return err
		}
		head, err := w.main.Resolve(ctx, "HEAD")
		if err = errors.Join(err, workspace.WriteFile(w.mark(rebasing), nil, 0o644)); err != nil {
			return err
		}
		_, failed := w.own.Run(ctx, "merge", "--quiet", "--ff", "--no-edit", "--no-verify-signatures", "-m", "Bring "+w.Branch+" onto its new base", head)
		conflicts, err := w.unmerged(ctx)
		if err != nil || failed != nil && len(conflicts) == 0 {
			return errors.Join(failed, err)
		}
		if err := os.Remove(w.mark(rebasing)); err != nil {
			return err
		}
		if len(conflicts) > 0 {
			return &ConflictError{conflicts}
		}
		seal, err = w.current(ctx)
		return err
	})
	return seal, err
}

// undoRebase loses nothing, since all of the step's work was committed before the rebase began.
func (w *Worktree) undoRebase(ctx context.Context) error {
	if w.ready() {
		if err := w.onBranch(ctx); err != nil {
			return err
		}
		for _, args := range [][]string{{"reset", "--quiet", "--hard"}, {"clean", "--quiet", "--force", "-d"}} {
			if _, err := w.own.Run(ctx, args...); err != nil {
				return err
			}
		}
	}
	return os.Remove(w.mark(rebasing))
}
