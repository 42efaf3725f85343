package change

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Change is the difference between two trees. A rename is a deletion and an addition.
type Change struct {
	// From and To are the trees' ids.
	From  string `json:"from"`
	To    string `json:"to"`
	Files []File `json:"files"`
}

// Status is what happened to a file.
type Status string

// The statuses.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
)

// Kind is what is at a path, or was before its deletion.
type Kind string

// The kinds. A repository inside the checkout is a Submodule, registered or not.
const (
	Regular   Kind = "file"
	Symlink   Kind = "symlink"
	Submodule Kind = "submodule"
)

// File is one changed path.
type File struct {
	// Path is from the project's root. It starts with "../" elsewhere in the repository.
	Path   string `json:"path"`
	Status Status `json:"status"`
	Kind   Kind   `json:"kind"`
	// Added and Deleted count lines, and Lines those that the file has now.
	// All are 0 for a binary file.
	Added   int  `json:"added"`
	Deleted int  `json:"deleted"`
	Lines   int  `json:"lines"`
	Binary  bool `json:"binary"`

	// name is the path from the repository's top.
	name          string
	before, after version
}

// version is a file's mode and object id, both all zeros where there is no file.
type version struct{ mode, id string }

func (v version) isBlob() bool { return v.mode != "000000" && v.mode != submoduleMode }

// Since returns the change from a commit or a snapshot to the working files.
func (c *Checkout) Since(ctx context.Context, from string) (*Change, error) {
	now, err := c.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	return c.Between(ctx, from, now)
}

// Between returns the change from one commit or snapshot to another.
func (c *Checkout) Between(ctx context.Context, from, to string) (*Change, error) {
	ch := &Change{}
	var err error
	if ch.From, err = c.tree(ctx, from); err != nil {
		return nil, err
	}
	if ch.To, err = c.tree(ctx, to); err != nil {
		return nil, err
	}
	fields, err := c.repo.List(ctx, ch.diff("-z", "--raw", "--numstat", "--no-abbrev")...)
	if err != nil {
		return nil, err
	}
	// Each file has a record and a name; a line of counts for each follows them all.
	n := len(fields) / 3
	if n > maxFiles {
		return nil, &Error{fmt.Sprintf("the change has %d files; the limit is %d", n, maxFiles), "compare with a nearer commit, or split the change"}
	}
	ch.Files = make([]File, n)
	for i := range ch.Files {
		ch.Files[i] = parseFile(fields[2*i], fields[2*i+1], fields[2*n+i])
		ch.Files[i].Path = c.fromProject(ch.Files[i].name)
	}
	return ch, c.countLines(ctx, ch.Files)
}

func (c *Checkout) tree(ctx context.Context, revision string) (string, error) {
	tree, err := c.repo.Resolve(ctx, revision+"^{tree}")
	if tree == "" && err == nil {
		err = &Error{fmt.Sprintf("git has no commit or snapshot %q", revision), `"git gc" drops a snapshot after two weeks; start the step again`}
	}
	return tree, err
}

// diff returns the arguments that make git compare the two trees.
func (ch *Change) diff(flags ...string) []string {
	return slices.Concat([]string{"diff-tree", "-r", "--no-renames", "--ignore-submodules=none"}, flags, []string{ch.From, ch.To, "--"})
}

// parseFile reads ":MODE MODE ID ID STATUS" and "ADDED\tDELETED\tNAME".
func parseFile(record, name, counts string) File {
	raw, lines := strings.Fields(record[1:]), strings.Split(counts, "\t")
	file := File{
		name: name, before: version{raw[0], raw[2]}, after: version{raw[1], raw[3]},
		Status: Modified, Kind: Regular, Binary: lines[0] == "-",
	}
	file.Added, _ = strconv.Atoi(lines[0]) // "-" is none
	file.Deleted, _ = strconv.Atoi(lines[1])
	mode := file.after.mode
	switch raw[4] {
	case "A":
		file.Status = Added
	case "D":
		file.Status, mode = Deleted, file.before.mode
	}
	switch mode {
	case symlinkMode:
		file.Kind = Symlink
	case submoduleMode:
		file.Kind = Submodule
	}
	return file
}

// Paths returns the path of each file.
func (ch *Change) Paths() []string {
	paths := make([]string, len(ch.Files))
	for i, file := range ch.Files {
		paths[i] = file.Path
	}
	return paths
}

// Only returns the part of the change that is in these files.
func (ch *Change) Only(paths []string) *Change {
	paths = slices.Sorted(slices.Values(paths))
	return &Change{From: ch.From, To: ch.To, Files: slices.DeleteFunc(slices.Clone(ch.Files), func(file File) bool {
		_, found := slices.BinarySearch(paths, file.Path)
		return !found
	})}
}

// Fingerprint returns a SHA-256, in hex, of the tree that the change starts from
// and of each file's name, mode and content. Staging and committing do not alter it.
func (ch *Change) Fingerprint() string {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "baton change 1\nfrom %s\n", ch.From)
	for _, file := range ch.Files {
		_, _ = fmt.Fprintf(sum, "%s %s %d %s\n", file.after.mode, file.after.id, len(file.name), file.name)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Digests maps each changed path to its mode and object id, which are all zeros for a deleted file.
func (ch *Change) Digests() map[string]string {
	digests := make(map[string]string, len(ch.Files))
	for _, file := range ch.Files {
		digests[file.Path] = file.after.mode + " " + file.after.id
	}
	return digests
}
