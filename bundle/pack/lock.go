package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"baton/bundle/signing"
	"baton/engine/lazy"
	"baton/engine/text"
	"baton/engine/workspace"
)

const lockVersion = 1

// Kind is the kind of place that a pack was installed from.
type Kind string

// The kinds of source.
const (
	FirstParty Kind = "first-party"
	File       Kind = "file"
	Registry   Kind = "registry"
)

// Source is where a pack was installed from.
type Source struct {
	Kind Kind `json:"kind"`
	// Ref is a first-party pack's name, a path from the project's root, or a registry's reference.
	Ref string `json:"ref"`
	// Manifest is the digest that Ref had in the registry.
	Manifest  string `json:"manifest,omitempty"`
	PlainHTTP bool   `json:"plain_http,omitempty"`
}

// String returns the source as people read it.
func (s Source) String() string {
	if s.Kind == FirstParty {
		return string(FirstParty)
	}
	return s.Ref
}

// Check is one of the checks that an install makes, named by what it refuses.
type Check string

// The checks that can be waived.
const (
	Unsigned  Check = "unsigned"
	Altered   Check = "altered"
	Untrusted Check = "untrusted"
	Revoked   Check = "revoked"
	Downgrade Check = "downgrade"
)

// Pin is the lock file's record of an installed pack.
type Pin struct {
	Version string `json:"version"`
	Source  Source `json:"source"`
	// Digest is that of the bundle; absent for a first-party pack.
	Digest string `json:"digest,omitempty"`
	// Signer is the id of the key that signed the bundle.
	Signer string `json:"signer,omitempty"`
	// Waived lists the checks that the pack failed, and was installed in spite of.
	Waived []Check `json:"waived,omitempty"`
	// Files holds the hex SHA-256 of each file, with text taken as UTF-8 with LF line ends.
	Files map[string]string `json:"files"`
}

type lockFile struct {
	Version int            `json:"version"`
	Packs   map[string]Pin `json:"packs"`
}

func (l *lockFile) names() []string { return slices.Sorted(maps.Keys(l.Packs)) }

func lockPath(ws *workspace.Workspace) string { return ws.Claude("packs.lock.json") }

var namePattern = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// checkName refuses a name that is not safe as that of a folder.
func checkName(name string) error {
	if len(name) > 64 || !namePattern().MatchString(name) || !filepath.IsLocal(name) {
		return fmt.Errorf("%q cannot name a pack; use up to 64 letters, digits and hyphens", text.Clip(name, 80))
	}
	return nil
}

func readLock(files *workspace.Files, ws *workspace.Workspace) (*lockFile, error) {
	return workspace.Parsed(files, lockPath(ws), func(raw []byte, err error) (*lockFile, error) { return parseLock(ws.Rel(lockPath(ws)), raw, err) })
}

func parseLock(name string, raw []byte, err error) (*lockFile, error) {
	lock := &lockFile{Version: lockVersion}
	if err == nil {
		err = text.Stored(name, raw, lockVersion, lock)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err == nil {
		// A pin under a misspelt key would not be held to, and the next install would drop it.
		if err := text.OnlyKnown(name, raw, lock); err != nil {
			return nil, err
		}
	}
	if lock.Packs == nil {
		lock.Packs = map[string]Pin{}
	}
	for pack := range lock.Packs {
		if err := checkName(pack); err != nil {
			return nil, &text.FileError{File: name, Message: err.Error()}
		}
	}
	return lock, nil
}

var (
	errUnsigned  = errors.New("unsigned")
	errDowngrade = errors.New("downgrade")
)

// checkOf returns the check that an error fails, or "" if it is not one to waive.
func checkOf(err error) Check {
	for _, cause := range []error{signing.ErrRevoked, signing.ErrAltered, signing.ErrUntrusted, errUnsigned, errDowngrade} {
		if errors.Is(err, cause) {
			return Check(cause.Error())
		}
	}
	return ""
}
