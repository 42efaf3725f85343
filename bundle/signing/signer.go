package signing

import (
	"bytes"
	"context"
	"crypto/elliptic"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sigstore/sigstore/pkg/cryptoutils"
	"github.com/sigstore/sigstore/pkg/signature"
	"github.com/sigstore/sigstore/pkg/signature/options"

	"baton/engine/hint"
	"baton/engine/workspace"
)

// DefaultName is the name of the key that is made, and used, when none is named.
const DefaultName = "default"

// Password gives a key's password. confirm is set for a new key.
type Password func(confirm bool) ([]byte, error)

// Signer is an unlocked key.
type Signer struct {
	PublicKey
	signer signature.Signer
}

// Sign signs message.
func (s *Signer) Sign(ctx context.Context, message []byte) (Signature, error) {
	der, err := s.signer.SignMessage(bytes.NewReader(message), options.WithContext(ctx))
	if err == nil {
		// A key service may answer with another version of the key.
		_, err = new(Trust).With(s.PublicKey).Verify(message, Signature{KeyID: s.ID, DER: der})
	}
	if err != nil {
		return Signature{}, fmt.Errorf("signing with the key %s: %w", s.PublicKey, err)
	}
	return Signature{KeyID: s.ID, DER: der}, nil
}

// KeyPair is where one of the user's keys is kept.
type KeyPair struct {
	PublicKey
	PrivateFile string `json:"private_key_file"`
	PublicFile  string `json:"public_key_file"`
}

func pairNamed(ws *workspace.Workspace, name string) KeyPair {
	return KeyPair{PrivateFile: ws.User("keys", name+".key"), PublicFile: ws.User("keys", name+".pub")}
}

// Generate makes a key in the user's configuration. It never replaces one.
func Generate(ws *workspace.Workspace, name string, password Password) (KeyPair, error) {
	pair := pairNamed(ws, name)
	if err := CheckName(name); err != nil {
		return pair, err
	}
	if ws.User() == "" {
		return pair, errNoHome
	}
	taken := hint.With(fmt.Errorf("the key %s exists already, at %s", name, pair.PrivateFile), "give the new key another name")
	if workspace.Exists(pair.PrivateFile) {
		return pair, taken
	}
	private, public, err := cryptoutils.GeneratePEMEncodedECDSAKeyPair(elliptic.P256(), func(confirm bool) ([]byte, error) {
		secret, err := password(confirm)
		return append([]byte{}, secret...), err // nil would leave the key unencrypted
	})
	if err != nil {
		return pair, err
	}
	if err := os.MkdirAll(filepath.Dir(pair.PrivateFile), 0o700); err != nil {
		return pair, err
	}
	out, err := os.OpenFile(pair.PrivateFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return pair, taken
	} else if err != nil {
		return pair, err
	}
	_, err = out.Write(private)
	if err = errors.Join(err, out.Sync(), out.Close(), workspace.WriteFile(pair.PublicFile, public, 0o644)); err != nil {
		return pair, errors.Join(err, os.Remove(pair.PrivateFile))
	}
	pair.PublicKey, err = ParsePublicKey(name, public)
	return pair, err
}

var errNoHome = hint.With(errors.New("there is no home folder to keep keys in"), "set HOME or XDG_CONFIG_HOME")

// ownNames returns the names of the user's keys.
func ownNames(ws *workspace.Workspace) (names []string, err error) {
	if ws.User() == "" {
		return nil, nil
	}
	entries, err := new(workspace.Files).List(ws.User("keys"))
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry, ".key"); ok {
			names = append(names, name)
		}
	}
	return names, err
}
