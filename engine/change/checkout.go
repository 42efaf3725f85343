// Package change says what really changed in a checkout. It judges nothing.
//
// Every change is between two git trees: a commit's, the index's, or a
// snapshot of the working files. None of this touches the user's index.
package change

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"baton/engine/git"
)

// ErrNoRepository is the error of [Open] for a folder that git does not keep.
var ErrNoRepository = errors.New("not in a git repository")

// An Error is a request that cannot be met as it stands.
type Error struct{ message, hint string }

func (e *Error) Error() string { return e.message }

// Hint says what to do next.
func (e *Error) Hint() string { return e.hint }

// Checkout is a project's folder in a git repository.
type Checkout struct {
	// repo runs at top, the top of the repository. The project is at prefix below it.
	repo        *git.Repo
	top, prefix string
	index       string
	env         map[string]string
	// scratch, if set, holds the objects that snapshots make.
	scratch string
}

// Open returns the checkout whose paths start at the folder dir.
func Open(ctx context.Context, dir string, env map[string]string) (*Checkout, error) {
	repo, err := git.Open(ctx, dir, env)
	if err != nil {
		return nil, err
	}
	out, err := repo.Run(ctx, "rev-parse", "--show-prefix", "--path-format=absolute", "--show-toplevel", "--git-path", "index")
	if err != nil {
		if strings.Contains(err.Error(), "not a git repository") {
			err = fmt.Errorf("%s is %w", dir, ErrNoRepository)
		}
		return nil, err
	}
	lines := strings.Split(out, "\n")
	return &Checkout{repo: repo.In(lines[1]), prefix: lines[0], top: lines[1], index: lines[2], env: env}, nil
}

// Aside returns the checkout with its snapshots kept under scratch, and not in
// the repository, which may then be read-only.
func (c *Checkout) Aside(ctx context.Context, scratch string) (_ *Checkout, err error) {
	other := *c
	other.scratch = scratch
	other.repo, err = c.repo.Aside(ctx, scratch)
	return &other, err
}

// WithFiltersUnsafe returns the checkout as a commit would see it, through the repository's own filters.
func (c *Checkout) WithFiltersUnsafe() *Checkout {
	other := *c
	other.repo = c.repo.WithFiltersUnsafe()
	return &other
}

// Head returns the commit that is checked out, or the empty tree before the first commit.
func (c *Checkout) Head(ctx context.Context) (string, error) {
	head, err := c.repo.Resolve(ctx, "HEAD^{commit}")
	if head != "" || err != nil {
		return head, err
	}
	return c.repo.Line(ctx, "hash-object", "-t", "tree", "--stdin")
}

// Fork returns the commit that ref names, and the one at which HEAD forked from it.
func (c *Checkout) Fork(ctx context.Context, ref string) (tip, fork string, err error) {
	if tip, err = c.repo.Resolve(ctx, ref+"^{commit}"); err != nil {
		return "", "", err
	}
	if tip == "" {
		return "", "", c.missing(ctx, fmt.Sprintf("there is no commit %q", ref),
			"name a branch, tag or commit; a branch that was only fetched is origin/NAME")
	}
	if fork, err = c.repo.Line(ctx, "merge-base", tip, "HEAD"); git.No(err) {
		return "", "", c.missing(ctx, fmt.Sprintf("%q and HEAD have no commit in common", ref),
			"name the branch that this one was made from")
	}
	return tip, fork, err
}

// missing blames a shallow clone for missing history, if this is one.
func (c *Checkout) missing(ctx context.Context, message, hint string) error {
	if shallow, _ := c.repo.Line(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		message += " in this shallow clone"
		hint = `fetch the history with "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'"; ` +
			`in GitHub Actions, give actions/checkout "fetch-depth: 0"`
	}
	return &Error{message, hint}
}

// Staged returns the tree that a commit would hold now. In a commit hook, that
// is the tree of the index that git names in GIT_INDEX_FILE.
func (c *Checkout) Staged(ctx context.Context) (tree string, err error) {
	index := c.index
	if named := c.env["GIT_INDEX_FILE"]; filepath.IsAbs(named) {
		index = named
	} else if named != "" {
		index = filepath.Join(c.top, named)
	}
	err = c.repo.OnCopy(index, func(repo *git.Repo) error {
		if tree, err = repo.Line(ctx, "write-tree"); err != nil && strings.Contains(err.Error(), "unmerged") {
			return &Error{"the index holds unresolved conflicts", `resolve those that "git status" lists, and stage the files`}
		}
		return err
	})
	return tree, err
}

// fromProject turns a path from the repository's top into one from the project's root.
func (c *Checkout) fromProject(path string) string {
	rel, _ := filepath.Rel("/"+c.prefix, "/"+path) // both are rooted
	return filepath.ToSlash(rel)
}

// Prefix returns the project's folder from the top of the repository, ending in "/"; "" at the top.
func (c *Checkout) Prefix() string { return c.prefix }
