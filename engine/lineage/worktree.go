// Package lineage gives a step a git worktree of its own, and merges from it
// only the commit that was reviewed, onto the base that it was reviewed against.
//
// Git holds all the state: the branch baton/<task>/<step>, checked out in
// .claude/worktrees/<task>-<step>. Beside that folder, an empty file
// .<name>.unfinished says that the folder is half made or half removed, and
// .<name>.rebasing that its files are half way to a new base. In git's
// own folder, baton-lineage-busy says that an operation has not ended. So each
// one can be repeated after a kill at any point.
package lineage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"baton/engine/git"
	"baton/engine/lazy"
	"baton/engine/workspace"
)

// Worktree is one step's own checkout.
type Worktree struct {
	// Dir is the project's root in it.
	Dir    string
	Branch string
	// Base is the main checkout's commit that it builds on.
	Base string

	ws *workspace.Workspace
	// main runs at mainTop, the top of the main checkout, and own at top, that of the worktree.
	main, own    *git.Repo
	mainTop, top string
	// gitDir is the main checkout's, and common the one that all worktrees share.
	gitDir, common string
}

const (
	unfinished = "unfinished"
	rebasing   = "rebasing"
)

var plainID = lazy.Regexp(`^\w[\w-]*(\.[\w-]+)*$`)

// Open returns a step's worktree, which it makes from the main checkout's HEAD if there is none.
func Open(ctx context.Context, ws *workspace.Workspace, task, step string) (*Worktree, error) {
	for _, id := range []string{task, step} {
		if !plainID().MatchString(id) {
			return nil, &Error{fmt.Sprintf("%q cannot name a branch", id), "use letters, digits, dots and dashes in ids"}
		}
	}
	repo, err := git.Open(ctx, ws.Main, ws.Env)
	if err != nil {
		return nil, err
	}
	out, err := repo.Run(ctx, "rev-parse", "--show-prefix", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir")
	if err != nil {
		return nil, err
	}
	if repo = repo.WithFiltersUnsafe(); !hasIdentity(ctx, repo) {
		repo = repo.With("GIT_AUTHOR_NAME=baton", "GIT_AUTHOR_EMAIL=baton@localhost", "GIT_COMMITTER_NAME=baton", "GIT_COMMITTER_EMAIL=baton@localhost")
	}
	at := strings.Split(out, "\n")
	top := filepath.Join(ws.Main, ".claude", "worktrees", task+"-"+step)
	w := &Worktree{
		Dir: filepath.Join(top, at[0]), Branch: "baton/" + task + "/" + step, ws: ws,
		main: repo.In(at[1]), own: repo.In(top), mainTop: at[1], top: top, gitDir: at[2], common: at[3],
	}
	return w, w.locked(ctx, func() error {
		if err := w.ensure(ctx); err != nil {
			return err
		}
		_, err := w.current(ctx)
		return err
	})
}

func hasIdentity(ctx context.Context, repo *git.Repo) bool {
	_, err := repo.Run(ctx, "var", "GIT_COMMITTER_IDENT")
	return err == nil
}

// locked runs one operation at a time in a repository, after undoing what a killed one left.
func (w *Worktree) locked(ctx context.Context, work func() error) error {
	unlock, err := workspace.Lock(ctx, filepath.Join(w.common, "baton-lineage"))
	if err != nil {
		return err
	}
	defer unlock()
	stale := []string{
		filepath.Join(w.admin(), "index.lock"), filepath.Join(w.admin(), "HEAD.lock"), filepath.Join(w.admin(), "ORIG_HEAD.lock"),
		filepath.Join(w.admin(), "AUTO_MERGE.lock"), filepath.Join(w.common, w.ref()+".lock"),
	}
	busy := filepath.Join(w.common, "baton-lineage-busy")
	if workspace.Exists(busy) { // deleting any ref takes these, which the user's git shares
		stale = append(stale, filepath.Join(w.common, "packed-refs.lock"), filepath.Join(w.common, "packed-refs.new"))
	}
	if err := errors.Join(w.dropOwnIndexLock(ctx), dropStale(stale...), os.WriteFile(busy, nil, 0o644)); err != nil {
		return err
	}
	defer os.Remove(busy)
	if workspace.Exists(w.mark(rebasing)) {
		if err := w.undoRebase(ctx); err != nil {
			return err
		}
	}
	return work()
}

// grace is how long a git that outlived baton may hold a lock.
const grace = 500 * time.Millisecond

func dropStale(locks ...string) error {
	for _, lock := range locks {
		info, err := os.Lstat(lock)
		if err != nil {
			continue
		}
		time.Sleep(min(grace, grace-time.Since(info.ModTime())))
		if err := os.RemoveAll(lock); err != nil {
			return err
		}
	}
	return nil
}

func (w *Worktree) ensure(ctx context.Context) error {
	if w.ready() {
		return nil
	}
	tip, err := w.main.Resolve(ctx, w.ref())
	if err != nil {
		return err
	}
	if tip == "" {
		if head, err := w.main.Resolve(ctx, "HEAD"); head == "" && err == nil {
			return &Error{"a worktree needs a commit to start from, and this repository has none", "commit once, or run the step without a worktree"}
		}
		if _, err := w.main.Run(ctx, "update-ref", w.ref(), "HEAD", ""); err != nil {
			return err
		}
	}
	if err := errors.Join(workspace.WriteFile(filepath.Join(filepath.Dir(w.top), ".gitignore"), []byte("*\n"), 0o644), w.clear()); err != nil {
		return err
	}
	if _, err := w.main.Run(ctx, "worktree", "add", "--quiet", w.top, w.Branch); err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(w.Dir, 0o755), os.Remove(w.mark(unfinished)))
}

func (w *Worktree) ready() bool {
	return workspace.Exists(w.top) && !workspace.Exists(w.mark(unfinished))
}

// clear marks the worktree as unfinished, and removes it and git's record of it.
// "git worktree remove" cannot: it fails on a record that is half written.
func (w *Worktree) clear() error {
	raw, _ := os.ReadFile(filepath.Join(w.admin(), "gitdir"))
	if other := filepath.Dir(strings.TrimSpace(string(raw))); filepath.IsAbs(other) && workspace.Exists(other) && other != workspace.Resolve(w.top) {
		return &Error{fmt.Sprintf("the worktree %s has the name that this step needs", other), `remove it with "git worktree remove"`}
	}
	if err := workspace.WriteFile(w.mark(unfinished), nil, 0o644); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(w.top), os.RemoveAll(w.admin()))
}

// Remove deletes the worktree. Work that was not merged is committed first, and its branch stays.
func (w *Worktree) Remove(ctx context.Context) error {
	return w.locked(ctx, func() error {
		if w.ready() {
			if _, err := w.seal(ctx, "Keep the unmerged work of "+w.Branch); err != nil {
				return err
			}
		}
		if err := w.clear(); err != nil {
			return err
		}
		if merged, _ := w.inMain(ctx, w.ref()); merged { // a repeat finds no branch
			if _, err := w.main.Run(ctx, "update-ref", "-d", w.ref()); err != nil {
				return err
			}
		}
		return os.Remove(w.mark(unfinished))
	})
}

func (w *Worktree) inMain(ctx context.Context, commit string) (bool, error) {
	_, err := w.main.Run(ctx, "merge-base", "--is-ancestor", commit, "HEAD")
	if git.No(err) {
		return false, nil
	}
	return err == nil, err
}

func (w *Worktree) ref() string { return "refs/heads/" + w.Branch }

// admin returns the folder where git keeps the worktree's index and HEAD.
func (w *Worktree) admin() string { return filepath.Join(w.common, "worktrees", filepath.Base(w.top)) }

// mark returns a path of baton's own beside the worktree.
func (w *Worktree) mark(kind string) string {
	return filepath.Join(filepath.Dir(w.top), "."+filepath.Base(w.top)+"."+kind)
}
