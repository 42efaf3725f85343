package signing

import (
	"context"
	"crypto"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sigstore/sigstore/pkg/cryptoutils"
	"github.com/sigstore/sigstore/pkg/signature"
	"github.com/sigstore/sigstore/pkg/signature/kms"
	"github.com/sigstore/sigstore/pkg/signature/options"

	"baton/engine/hint"
	"baton/engine/text"
	"baton/engine/workspace"
)

// A Keyring finds keys by what people type: the name of one of the user's keys,
// a file, env://VARIABLE, or a KMS reference such as awskms://….
//
// A KMS reference runs the program sigstore-kms-<scheme>, so it must never come from a pack.
type Keyring struct {
	Workspace *workspace.Workspace
	// Dir is the folder that a file's name is relative to.
	Dir string
}

// Open unlocks a private key. With no ref, it takes the user's only key, or the default one.
func (r Keyring) Open(ctx context.Context, ref string, password Password) (*Signer, error) {
	if ref == "" {
		names, err := ownNames(r.Workspace)
		switch {
		case err != nil:
			return nil, err
		case len(names) == 0:
			return nil, hint.With(errors.New("you have no signing key"), "make one with baton keys generate, or name one with --key")
		case len(names) > 1 && !slices.Contains(names, DefaultName):
			return nil, hint.With(fmt.Errorf("you have several keys: %s", strings.Join(names, ", ")), "name one with --key")
		case len(names) == 1:
			ref = names[0]
		default:
			ref = DefaultName
		}
	}
	if isKMS(ref) {
		return openKMS(ctx, ref)
	}
	name, raw, err := r.read(ref, ".key")
	if err != nil {
		return nil, err
	}
	private, err := unlock(text.Decode(raw), password)
	if err != nil {
		return nil, fmt.Errorf("unlocking the key %s: %w", name, err)
	}
	signer, err := signature.LoadSigner(private, crypto.SHA256)
	if err != nil {
		return nil, fmt.Errorf("the key %s: %w", name, err)
	}
	return newSigner(ctx, name, signer)
}

// unlock reads a private key. Decryption cannot tell a wrong password from a damaged key.
func unlock(pem []byte, password Password) (crypto.PrivateKey, error) {
	var asked, answered bool
	private, err := cryptoutils.UnmarshalPEMToPrivateKey(pem, func(confirm bool) ([]byte, error) {
		secret, err := password(confirm)
		asked, answered = true, err == nil
		return secret, err
	})
	switch {
	case err != nil && answered:
		return nil, hint.With(errors.New("wrong password, or a damaged key"), "baton takes the password from BATON_KEY_PASSWORD, else COSIGN_PASSWORD, else a prompt")
	case err != nil && !asked:
		return nil, hint.With(fmt.Errorf("it is not a private key: %w", err), "give the key's name or its .key file, not the .pub file")
	}
	return private, err
}

// Sole returns the name of the user's key for a use, if there is no default key
// and the project trusts just one of theirs for it; otherwise "".
func (r Keyring) Sole(ctx context.Context, use Use) string {
	names, _ := ownNames(r.Workspace) // Open reports what cannot be read
	all, _ := r.List(ctx)
	all = slices.DeleteFunc(all, func(l Listed) bool { return l.PublicFile == "" || l.Status != "trusted" || !l.Scope.allows(use) })
	if len(all) != 1 || slices.Contains(names, DefaultName) {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(all[0].PublicFile), ".pub")
}

// Public returns a public key. It asks for no password.
func (r Keyring) Public(ctx context.Context, ref string) (PublicKey, error) {
	if isKMS(ref) {
		signer, err := openKMS(ctx, ref)
		if err != nil {
			return PublicKey{}, err
		}
		return signer.PublicKey, nil
	}
	name, raw, err := r.read(ref, ".pub")
	if err != nil {
		return PublicKey{}, err
	}
	key, err := ParsePublicKey(name, raw)
	if err != nil {
		return key, fmt.Errorf("%s: %w", ref, err)
	}
	return key, nil
}

// Publics is [Keyring.Public] for a ref that may also be a copy of a trust file. A scope, if given, replaces each key's own.
func (r Keyring) Publics(ctx context.Context, ref string, scope Scope) (keys []PublicKey, err error) {
	if strings.EqualFold(filepath.Ext(ref), ".json") {
		keys, err = keysIn(r.Workspace, r.Abs(ref))
	} else {
		keys = make([]PublicKey, 1)
		keys[0], err = r.Public(ctx, ref)
	}
	for i := range keys {
		if scope != nil {
			keys[i].Scope = scope
		}
	}
	return keys, err
}

// Abs returns the file that a ref names, if it names one.
func (r Keyring) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.Dir, path)
}

func (r Keyring) read(ref, extension string) (name string, raw []byte, err error) {
	if variable, ok := strings.CutPrefix(ref, "env://"); ok {
		if r.Workspace.Env[variable] == "" {
			return "", nil, fmt.Errorf("the variable %s, which should hold the key, is empty", variable)
		}
		return variable, []byte(r.Workspace.Env[variable]), nil
	}
	if strings.Contains(ref, "-----BEGIN") {
		return "", nil, hint.With(errors.New("a key's text is not taken on the command line"), "put it in a variable and give env://VARIABLE")
	}
	name, path := strings.TrimSuffix(filepath.Base(ref), filepath.Ext(ref)), r.Abs(ref)
	if names, _ := ownNames(r.Workspace); slices.Contains(names, ref) {
		name, path = ref, r.Workspace.User("keys", ref+extension)
	}
	raw, err = new(workspace.Files).Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = hint.With(fmt.Errorf("there is no key or file %q", ref), "baton keys list shows the keys")
	}
	return name, raw, err
}

func isKMS(ref string) bool { return strings.Contains(ref, "://") && !strings.HasPrefix(ref, "env://") }

func openKMS(ctx context.Context, ref string) (*Signer, error) {
	scheme, _, _ := strings.Cut(ref, "://")
	signer, err := kms.Get(ctx, ref, crypto.SHA256)
	if _, missing := errors.AsType[*kms.ProviderNotFoundError](err); missing {
		return nil, hint.With(fmt.Errorf("no KMS plugin serves %s", ref), "put the program sigstore-kms-"+scheme+" on PATH")
	} else if err != nil {
		return nil, fmt.Errorf("the KMS key %s: %w", ref, err)
	}
	return newSigner(ctx, scheme, signer)
}

func newSigner(ctx context.Context, name string, signer signature.Signer) (*Signer, error) {
	s := &Signer{signer: signer}
	key, err := signer.PublicKey(options.WithContext(ctx))
	if err == nil {
		s.PublicKey, err = publicKey(name, key)
	}
	if err != nil {
		return nil, fmt.Errorf("the key %s: %w", name, err)
	}
	return s, nil
}
