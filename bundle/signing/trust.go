package signing

import (
	"crypto/ecdsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"baton/engine/hint"
	"baton/engine/text"
	"baton/engine/workspace"
)

const trustVersion = 1

// The ways in which a signature fails. Test for them with errors.Is.
var (
	ErrAltered   = errors.New("altered")
	ErrUntrusted = errors.New("untrusted")
	ErrRevoked   = errors.New("revoked")
)

// Signature is an ECDSA signature in DER, and the id of the key that it claims to be from.
type Signature struct {
	KeyID string
	DER   []byte
}

// Revocation voids all that a key signed.
type Revocation struct {
	ID     string    `json:"id"`
	Name   string    `json:"name,omitempty"`
	Reason string    `json:"reason,omitempty"`
	At     time.Time `json:"at,omitzero"`
}

// Trust is whom a project trusts, and whom it or its user has revoked.
type Trust struct {
	keys    []PublicKey
	revoked []Revocation
	// use is what is being verified. Until it is set, a key that has a scope counts for nothing.
	use Use
}

// LoadTrust reads the project's trust file and the user's revocations. A file
// that cannot be read is an error, since it may hold a revocation.
func LoadTrust(files *workspace.Files, ws *workspace.Workspace) (*Trust, error) {
	project, err := readTrustFile(files, ws, projectTrustFile(ws))
	if err != nil {
		return nil, err
	}
	trust := &Trust{revoked: project.Revoked}
	if trust.keys, err = project.parseKeys(ws.Rel(projectTrustFile(ws))); err != nil {
		return nil, err
	}
	if path := userTrustFile(ws); path != "" {
		user, err := readTrustFile(files, ws, path)
		if err != nil {
			return nil, err
		}
		trust.revoked = append(trust.revoked, user.Revoked...)
	}
	return trust, nil
}

// keysIn returns the keys that a copy of a trust file trusts, each with its scope.
func keysIn(ws *workspace.Workspace, path string) ([]PublicKey, error) {
	file, err := readTrustFile(new(workspace.Files), ws, path)
	if err != nil {
		return nil, err
	}
	keys, err := file.parseKeys(ws.Rel(path))
	keys = slices.DeleteFunc(keys, func(key PublicKey) bool {
		return slices.ContainsFunc(file.Revoked, func(r Revocation) bool { return r.ID == key.ID })
	})
	if err == nil && len(keys) == 0 {
		err = fmt.Errorf("%s is missing, or trusts no key", ws.Rel(path))
	}
	return keys, err
}

// With returns a trust in these keys alone. The revocations still hold, and
// so does the scope that a key was trusted with, unless it brings its own.
func (t *Trust) With(keys ...PublicKey) *Trust {
	keys = slices.Clone(keys)
	for i, key := range keys {
		if known, _ := t.Key(key.ID); key.Scope == nil {
			keys[i].Scope = known.Scope
		}
	}
	return &Trust{keys: keys, revoked: t.revoked, use: t.use}
}

// And is With, but the keys that were trusted stay so.
func (t *Trust) And(keys ...PublicKey) *Trust {
	both := t.With(keys...)
	both.keys = append(both.keys, t.keys...)
	return both
}

// For returns the trust in signatures on one kind of thing.
func (t *Trust) For(use Use) *Trust { return &Trust{keys: t.keys, revoked: t.revoked, use: use} }

// Verify returns the key that signed message, if it is trusted and not revoked.
// It is the one function that verifies a signature.
func (t *Trust) Verify(message []byte, sig Signature) (PublicKey, error) {
	key, err := t.Key(sig.KeyID)
	if err != nil {
		return key, err
	}
	digest := sha256.Sum256(message)
	if !ecdsa.VerifyASN1(key.key, digest[:], sig.DER) {
		return key, fmt.Errorf("%w: it does not match its signature by the key %s", ErrAltered, key)
	}
	return key, nil
}

// Key returns the trusted key with this id. With an error, it returns what is known of the key.
func (t *Trust) Key(id string) (PublicKey, error) {
	if i := slices.IndexFunc(t.revoked, func(r Revocation) bool { return r.ID == id }); i >= 0 {
		r, why := t.revoked[i], ""
		if r.Reason != "" {
			why = fmt.Sprintf(" (%q)", r.Reason)
		}
		return PublicKey{Name: r.Name, ID: id}, fmt.Errorf("%w: the key %s has been revoked%s", ErrRevoked, label(r.Name, id), why)
	}
	if i := slices.IndexFunc(t.keys, func(k PublicKey) bool { return k.ID == id && k.Scope.allows(t.use) }); i >= 0 {
		return t.keys[i], nil
	}
	if i := slices.IndexFunc(t.keys, func(k PublicKey) bool { return k.ID == id }); i >= 0 {
		key := t.keys[i]
		return key, fmt.Errorf("%w: the key %s may sign only %s, not %q", ErrUntrusted, key, key.Scope, t.use)
	}
	return PublicKey{ID: id}, fmt.Errorf("%w: the key %s is not trusted here", ErrUntrusted, ShortID(id))
}

func projectTrustFile(ws *workspace.Workspace) string { return ws.Claude("trust.json") }
func userTrustFile(ws *workspace.Workspace) string    { return ws.User("trust.json") }

type trustFile struct {
	Version int          `json:"version"`
	Keys    []trustedKey `json:"keys"`
	Revoked []Revocation `json:"revoked"`
}

// A trustedKey stores no id: the id that counts is computed from the key.
type trustedKey struct {
	Name    string   `json:"name"`
	PEM     string   `json:"public_key"`
	MaySign []string `json:"may_sign,omitempty"`
}

func (k trustedKey) is(id string) bool {
	key, err := ParsePublicKey(k.Name, []byte(k.PEM))
	return err == nil && key.ID == id
}

func isKeyID(s string) bool {
	return len(s) == 2*sha256.Size && strings.Trim(s, "0123456789abcdef") == ""
}

// CheckName refuses what cannot be a key's name.
func CheckName(name string) error {
	if ok, _ := regexp.MatchString(`^[A-Za-z0-9][A-Za-z0-9._@+-]{0,63}$`, name); !ok {
		return hint.With(fmt.Errorf("%q cannot name a key", name), "use up to 64 letters, digits and . _ @ + -")
	}
	return nil
}

func readTrustFile(files *workspace.Files, ws *workspace.Workspace, path string) (*trustFile, error) {
	file := &trustFile{Version: trustVersion, Keys: []trustedKey{}, Revoked: []Revocation{}}
	raw, err := files.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err == nil {
		err = text.Stored(ws.Rel(path), raw, trustVersion, file)
	}
	if err == nil {
		err = text.OnlyKnown(ws.Rel(path), raw, file) // a misspelt "revoked" or "may_sign" would trust more
	}
	if err != nil {
		return nil, err
	}
	for i, r := range file.Revoked {
		file.Revoked[i].ID = strings.ToLower(strings.TrimSpace(r.ID))
		if !isKeyID(file.Revoked[i].ID) {
			return nil, &text.FileError{File: ws.Rel(path), Message: fmt.Sprintf("the revoked id %q is not 64 hex digits", r.ID)}
		}
	}
	return file, nil
}

func (f *trustFile) parseKeys(name string) ([]PublicKey, error) {
	keys := make([]PublicKey, len(f.Keys))
	for i, entry := range f.Keys {
		var err error
		if keys[i], err = ParsePublicKey(entry.Name, []byte(entry.PEM)); err == nil {
			keys[i].Scope, err = ParseScope(entry.MaySign)
		}
		if err != nil {
			return nil, &text.FileError{File: name, Message: fmt.Sprintf("key %q: %v", entry.Name, err)}
		}
	}
	return keys, nil
}
