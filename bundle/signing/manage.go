package signing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"baton/engine/hint"
	"baton/engine/workspace"
)

// Listed is a key that the user has, or that a trust file names.
type Listed struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	// Status is "trusted", "untrusted" or "revoked".
	Status string `json:"status"`
	Scope  Scope  `json:"may_sign,omitempty"`
	// PublicFile is set for the user's own keys.
	PublicFile string `json:"public_key_file,omitempty"`
	Reason     string `json:"reason,omitempty"`
}

// List returns each key once, by name.
func (r Keyring) List(ctx context.Context) ([]Listed, error) {
	trust, err := LoadTrust(new(workspace.Files), r.Workspace)
	if err != nil {
		return nil, err
	}
	own, err := ownNames(r.Workspace)
	if err != nil {
		return nil, err
	}
	all := []Listed{}
	entry := func(name, id string) *Listed {
		if i := slices.IndexFunc(all, func(l Listed) bool { return l.ID == id }); i >= 0 {
			return &all[i]
		}
		all = append(all, Listed{Name: name, ID: id, Status: "untrusted"})
		return &all[len(all)-1]
	}
	for _, key := range trust.keys {
		listed := entry(key.Name, key.ID)
		listed.Status, listed.Scope = "trusted", key.Scope
	}
	for _, name := range own {
		key, err := r.Public(ctx, name)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", pairNamed(r.Workspace, name).PublicFile, err)
		}
		entry(name, key.ID).PublicFile = pairNamed(r.Workspace, name).PublicFile
	}
	for _, revoked := range trust.revoked {
		listed := entry(revoked.Name, revoked.ID)
		listed.Status, listed.Reason = "revoked", revoked.Reason
	}
	slices.SortStableFunc(all, func(a, b Listed) int { return cmp.Compare(a.Name, b.Name) })
	return all, nil
}

// minPrefix is the shortest start of an id that stands for it.
const minPrefix = 8

// Identify returns the name and id of the key that ref means: a listed key's
// name or the start of its id, any whole id, or what [Keyring.Public] takes.
func (r Keyring) Identify(ctx context.Context, ref string) (name, id string, err error) {
	all, err := r.List(ctx)
	if err != nil {
		return "", "", err
	}
	hex := strings.TrimPrefix(strings.ToLower(ref), "sha256:")
	all = slices.DeleteFunc(all, func(l Listed) bool {
		return l.Name != ref && (len(hex) < minPrefix || !strings.HasPrefix(l.ID, hex))
	})
	if live := slices.DeleteFunc(slices.Clone(all), func(l Listed) bool { return l.Status == "revoked" }); len(live) > 0 {
		all = live
	}
	switch {
	case len(all) == 1:
		return all[0].Name, all[0].ID, nil
	case len(all) > 1:
		return "", "", hint.With(fmt.Errorf("%q means %d keys", ref, len(all)), "give the id that baton keys list shows")
	case isKeyID(hex):
		return "", hex, nil
	}
	key, err := r.Public(ctx, ref)
	return key.Name, key.ID, err
}

// AddTrusted adds a key to the project's trust file, or gives one that is there
// the scope of key, if it has one. It reports whether the file changed. It calls
// record first, and changes nothing if that fails.
func AddTrusted(ctx context.Context, ws *workspace.Workspace, key PublicKey, record func() error) (added bool, err error) {
	if err := CheckName(key.Name); err != nil {
		return false, hint.With(err, "name it with --name")
	}
	return edit(ctx, ws, projectTrustFile(ws), ws.State("trust.lock"), func(file *trustFile) (bool, error) {
		trust, err := LoadTrust(new(workspace.Files), ws)
		if err != nil {
			return false, err
		}
		known, err := trust.Key(key.ID)
		if errors.Is(err, ErrRevoked) {
			return false, err
		}
		if i := slices.IndexFunc(file.Keys, func(k trustedKey) bool { return k.is(key.ID) }); i >= 0 {
			if key.Scope == nil || slices.Equal(key.Scope, known.Scope) {
				return false, nil
			}
			file.Keys[i].MaySign = key.Scope.words()
			return true, record()
		}
		if slices.ContainsFunc(file.Keys, func(k trustedKey) bool { return k.Name == key.Name }) {
			return false, hint.With(fmt.Errorf("another trusted key is called %q", key.Name), "name this one with --name")
		}
		file.Keys = append(file.Keys, trustedKey{Name: key.Name, PEM: key.PEM, MaySign: key.Scope.words()})
		return true, record()
	})
}

// Revoke adds a revocation to the project's trust file, or to the user's, which
// holds in every project. It reports whether the revocation was new there.
func Revoke(ctx context.Context, ws *workspace.Workspace, revocation Revocation, user bool) (added bool, err error) {
	path, lock := projectTrustFile(ws), ws.State("trust.lock")
	if user {
		path, lock = userTrustFile(ws), ws.User("trust.lock")
	}
	if path == "" {
		return false, errNoHome
	}
	return edit(ctx, ws, path, lock, func(file *trustFile) (bool, error) {
		if slices.ContainsFunc(file.Revoked, func(r Revocation) bool { return r.ID == revocation.ID }) {
			return false, nil
		}
		file.Revoked = append(file.Revoked, revocation)
		file.Keys = slices.DeleteFunc(file.Keys, func(k trustedKey) bool { return k.is(revocation.ID) })
		return true, nil
	})
}

func edit(ctx context.Context, ws *workspace.Workspace, path, lock string, change func(*trustFile) (bool, error)) (bool, error) {
	unlock, err := workspace.Lock(ctx, lock)
	if err != nil {
		return false, err
	}
	defer unlock()
	file, err := readTrustFile(new(workspace.Files), ws, path)
	if err != nil {
		return false, err
	}
	if changed, err := change(file); !changed || err != nil {
		return false, err
	}
	return true, workspace.WriteJSON(path, file)
}
