// Package signing makes keys, signs with them, and verifies signatures. Start
// with [Keyring.Open] to sign, and with [LoadTrust] and [Trust.Verify] to verify.
//
// Every key is ECDSA P-256 over SHA-256, the one kind that both cosign and an
// OPA server take. A key's id is the hex SHA-256 of its public half in DER.
//
// The user's keys are <name>.key, encrypted in cosign's format, and <name>.pub
// in the keys folder of the user's configuration.
//
// A trust file is .claude/trust.json, or trust.json in the user's configuration,
// of which only the revocations count:
//
//	{
//	  "version": 1,
//	  "keys": [{"name": "release", "public_key": "-----BEGIN PUBLIC KEY-----…", "may_sign": ["pack"]}],
//	  "revoked": [{"id": "…", "name": "old", "reason": "…", "at": "2026-01-02T03:04:05Z"}]
//	}
//
// may_sign is the key's [Scope]; a key without it may sign anything.
//
// Nothing proves when a signature was made, so a revocation voids all that its key signed.
package signing

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/sigstore/sigstore/pkg/cryptoutils"

	"baton/engine/hint"
	"baton/engine/text"
)

// PublicKey is a key that verifies, under the name that people know it by.
type PublicKey struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	PEM  string `json:"public_key"`
	// Scope is what it is trusted to sign.
	Scope Scope `json:"may_sign,omitempty"`
	key   *ecdsa.PublicKey
}

// String returns the key's name and the start of its id.
func (k PublicKey) String() string { return label(k.Name, k.ID) }

// ShortID returns enough of a key's id to tell keys apart by eye.
func ShortID(id string) string { return id[:min(len(id), 12)] }

func label(name, id string) string {
	if name == "" {
		return ShortID(id)
	}
	return fmt.Sprintf("%s (%s)", name, ShortID(id))
}

// ParsePublicKey reads a public key in PEM.
func ParsePublicKey(name string, raw []byte) (PublicKey, error) {
	raw = bytes.TrimSpace(text.Decode(raw))
	if bytes.Contains(raw, []byte("PRIVATE KEY")) {
		return PublicKey{}, errors.New("this is a private key; give its public half, the .pub file")
	}
	key, err := cryptoutils.UnmarshalPEMToPublicKey(raw)
	if err != nil {
		return PublicKey{}, hint.With(fmt.Errorf("not a public key in PEM: %w", err), "give the key's .pub file")
	}
	return publicKey(name, key)
}

// publicKey encodes the key anew, so that one key has one id however it was written.
func publicKey(name string, key crypto.PublicKey) (PublicKey, error) {
	ec, ok := key.(*ecdsa.PublicKey)
	if !ok || ec.Curve != elliptic.P256() {
		return PublicKey{}, errors.New("the key is not ECDSA P-256, the one kind that both cosign and OPA verify")
	}
	der, err := cryptoutils.MarshalPublicKeyToDER(ec)
	if err != nil {
		return PublicKey{}, err
	}
	id := sha256.Sum256(der)
	pem := cryptoutils.PEMEncode(cryptoutils.PublicKeyPEMType, der)
	return PublicKey{Name: name, ID: hex.EncodeToString(id[:]), PEM: string(pem), key: ec}, nil
}
