package change

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/git"
	"baton/engine/workspace"
)

const (
	// maxFiles is the most files that a change or a snapshot may add or alter.
	maxFiles = 20_000
	// maxUncommitted is the most bytes of uncommitted files that a snapshot stores.
	maxUncommitted = 512 << 20

	symlinkMode   = "120000"
	submoduleMode = "160000"
)

// Snapshot stores the working files, tracked and untracked, as a git tree, and
// returns its id. Ignored files and baton's run-time state are left out. Git
// keeps the tree for two weeks, as it does any object that no commit holds.
func (c *Checkout) Snapshot(ctx context.Context) (tree string, err error) {
	err = c.repo.OnCopy(c.index, func(repo *git.Repo) error {
		submodules, err := c.unhide(ctx, repo)
		if err != nil {
			return err
		}
		// Files that were only touched, as in a copied checkout, must not count toward the limits.
		if _, err := repo.Run(ctx, "update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"); err != nil && !git.No(err) {
			return err
		}
		found, err := c.uncommitted(ctx, repo, submodules)
		if err == nil {
			err = c.withinLimits(found.present)
		}
		if err == nil {
			err = updateIndex(ctx, repo, found.absent, "--force-remove")
		}
		if err == nil {
			err = updateIndex(ctx, repo, found.present, "--add", "--remove", "--replace")
		}
		if err != nil {
			return err
		}
		for _, path := range slices.Concat(submodules, found.repositories) {
			if err := c.addRepository(ctx, repo, path); err != nil {
				return err
			}
		}
		tree, err = repo.Line(ctx, "write-tree")
		return err
	})
	return tree, err
}

// unhide takes off the marks that tell git not to look at a file, and returns
// the submodules that are checked out.
func (c *Checkout) unhide(ctx context.Context, repo *git.Repo) (submodules []string, err error) {
	entries, err := repo.List(ctx, "ls-files", "-z", "-v", "--stage")
	if err != nil {
		return nil, err
	}
	var hidden []string
	for _, entry := range entries {
		about, path, _ := strings.Cut(entry, "\t")
		switch mark := about[0]; {
		case strings.HasPrefix(about[2:], submoduleMode) && c.exists(path+"/.git"):
			submodules = append(submodules, path)
		case mark == 'h', (mark == 'S' || mark == 's') && c.exists(path): // a sparse checkout lacks some by design
			hidden = append(hidden, path)
		}
	}
	return submodules, errors.Join(updateIndex(ctx, repo, hidden, "--no-assume-unchanged"), updateIndex(ctx, repo, hidden, "--no-skip-worktree"))
}

func updateIndex(ctx context.Context, repo *git.Repo, paths []string, flags ...string) (err error) {
	if len(paths) > 0 {
		_, err = repo.Feed(ctx, git.Input(paths), slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"})...)
	}
	return err
}

// differing holds the paths that may differ from the index.
type differing struct{ present, absent, repositories []string }

func (c *Checkout) uncommitted(ctx context.Context, repo *git.Repo, submodules []string) (found differing, err error) {
	tracked, err := repo.List(ctx, "diff-files", "-z", "--name-status", "--ignore-submodules=dirty")
	if err != nil {
		return found, err
	}
	untracked, err := repo.List(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	note := func(status, path string) {
		switch {
		case c.isState(path), slices.Contains(submodules, path):
		case status == "D":
			found.absent = append(found.absent, path)
		case strings.HasSuffix(path, "/"):
			found.repositories = append(found.repositories, strings.TrimSuffix(path, "/"))
		default:
			found.present = append(found.present, path)
		}
	}
	for pair := range slices.Chunk(tracked, 2) {
		note(pair[0], pair[1])
	}
	for _, path := range untracked {
		note("A", path)
	}
	return found, err
}

func (c *Checkout) withinLimits(files []string) error {
	const hint = "add what is generated to .gitignore, or commit it"
	var total, most int64
	var largest string
	for _, path := range files {
		if info, err := os.Lstat(filepath.Join(c.top, path)); err == nil {
			if total += info.Size(); info.Size() > most {
				most, largest = info.Size(), path
			}
		}
	}
	switch {
	case len(files) > maxFiles:
		return &Error{fmt.Sprintf("%d files are uncommitted, such as %q; the limit is %d", len(files), c.fromProject(files[len(files)/2]), maxFiles), hint}
	case total > maxUncommitted:
		return &Error{fmt.Sprintf("uncommitted files hold %d MiB, the largest being %q; the limit is %d MiB", total>>20, c.fromProject(largest), maxUncommitted>>20), hint}
	}
	return nil
}

// isState reports whether a path is one that baton itself writes during a run,
// in a project that has not told git to ignore it.
func (c *Checkout) isState(path string) bool {
	return strings.HasPrefix(path, c.prefix+".claude/team-context/") || strings.HasPrefix(path, c.prefix+".claude/worktrees/")
}

// addRepository enters a repository inside this one by its commit or, if it has
// uncommitted work, by its own snapshot, so that an edit in it is a change.
func (c *Checkout) addRepository(ctx context.Context, repo *git.Repo, path string) error {
	inner, err := Open(ctx, filepath.Join(c.top, path), c.env)
	if err == nil && c.scratch != "" {
		inner, err = inner.Aside(ctx, c.scratch)
	}
	if err != nil || inner.prefix != "" { // its .git is broken, so git found the outer one
		return err
	}
	id, err := inner.Snapshot(ctx)
	if err != nil {
		return fmt.Errorf("in %s: %w", c.fromProject(path), err)
	}
	committed, err := inner.repo.Resolve(ctx, "HEAD^{tree}")
	if id == committed {
		id, err = inner.Head(ctx)
	}
	if err == nil {
		_, err = repo.Run(ctx, "update-index", "--add", "--replace", "--cacheinfo", submoduleMode, id, path)
	}
	return err
}

func (c *Checkout) exists(path string) bool { return workspace.Exists(filepath.Join(c.top, path)) }
