package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"baton/bundle/signing"
)

// signatures is OPA's .signatures.json, and claims the payload of its one token.
type (
	signatures struct {
		Tokens []string `json:"signatures"`
	}
	claims struct {
		Files []claimedFile `json:"files"`
	}
	claimedFile struct {
		Name      string `json:"name"`
		Hash      string `json:"hash"`
		Algorithm string `json:"algorithm"`
	}
)

// signedSums hashes the exact bytes of each entry that the token covers.
func (b *Bundle) signedSums() sums {
	all := sums{}
	for name, f := range b.entries {
		if name != signaturesFile {
			all[name] = sum(f.data)
		}
	}
	return all
}

// Sign signs the bundle for OPA and for cosign, in place of any signature that it had.
func (b *Bundle) Sign(ctx context.Context, signer *signing.Signer) error {
	var covered claims
	hashes := b.signedSums()
	for _, name := range b.entries.names() {
		if hash, ok := hashes[name]; ok {
			covered.Files = append(covered.Files, claimedFile{Name: name, Hash: hash, Algorithm: "SHA-256"})
		}
	}
	token, err := signer.SignToken(ctx, covered)
	if err != nil {
		return err
	}
	raw, _ := json.Marshal(signatures{[]string{token}}) // strings always encode
	b.entries[signaturesFile] = file{data: raw}
	if b.archive, err = b.entries.archive(); err != nil {
		return err
	}
	b.sigstore, err = signer.SignBlob(ctx, b.archive)
	return err
}

// Verdict is what a bundle's signatures show.
type Verdict struct {
	// Signer is the key that the bundle names; zero if it is unsigned.
	Signer signing.PublicKey
	// faults holds the first error of each check that failed.
	faults []error
}

func (v *Verdict) add(err error) {
	if err != nil && !slices.ContainsFunc(v.faults, func(seen error) bool { return checkOf(seen) == checkOf(err) }) {
		v.faults = append(v.faults, err)
	}
}

// Failed returns the checks that failed.
func (v Verdict) Failed() (checks []Check) {
	for _, err := range v.faults {
		checks = append(checks, checkOf(err))
	}
	return checks
}

// Err says what is wrong, apart from the checks that are waived.
func (v Verdict) Err(waived ...Check) error {
	return errors.Join(slices.DeleteFunc(slices.Clone(v.faults), func(err error) bool { return slices.Contains(waived, checkOf(err)) })...)
}

// Advice says what to do about [Verdict.Err].
func (c Client) Advice(ctx context.Context, v Verdict, waived ...Check) string {
	check := checkOf(v.Err(waived...))
	if key := c.Known(ctx, v.Signer); check == Untrusted && key.PublicFile != "" && key.Scope == nil {
		return fmt.Sprintf("that key is your own, %s; trust it here with baton keys trust %[1]s --use pack", key.Name)
	} else if check == Untrusted && key.Scope != nil {
		uses := strings.ReplaceAll(append(key.Scope, signing.Packs).String(), " ", "")
		return "to let that key sign packs too, trust it again with --use " + uses
	}
	return map[Check]string{
		Unsigned:  "its publisher signs it with baton packs sign",
		Altered:   "get a fresh copy from its publisher",
		Untrusted: "get the publisher's public key and run baton keys trust KEY.pub --use pack",
		Revoked:   "get a release that is signed with another key",
		Downgrade: "keep the newer version",
	}[check]
}

// Known returns what the user's keys and the trust files say of a signer; zero if nothing. It serves advice only.
func (c Client) Known(ctx context.Context, signer signing.PublicKey) signing.Listed {
	keys, _ := signing.Keyring{Workspace: c.Workspace}.List(ctx) // without them, the advice is the general one
	if i := slices.IndexFunc(keys, func(key signing.Listed) bool { return key.ID == signer.ID }); i >= 0 {
		return keys[i]
	}
	return signing.Listed{}
}

// Verify checks each signature that the bundle has. Either one covers all of
// the pack, so one is enough; but where there are two, both must hold.
func (b *Bundle) Verify(trust *signing.Trust) Verdict {
	var v Verdict
	check := func(message []byte, sig signing.Signature) {
		if sig.KeyID == "" {
			return // it could not be read, which is a fault already
		}
		key, err := trust.For(signing.Packs).Verify(message, sig)
		v.add(err)
		if v.Signer.ID == "" {
			v.Signer = key
		} else if v.Signer.ID != key.ID {
			v.add(fmt.Errorf("%w: its two signatures are by different keys", signing.ErrAltered))
		}
	}
	inner, signed := b.entries[signaturesFile]
	if signed {
		message, sig, err := b.tokenSignature(inner.data)
		v.add(err)
		check(message, sig)
	}
	if b.sigstore != nil {
		sig, err := signing.BlobSignature(b.sigstore, b.archive)
		v.add(err)
		check(b.archive, sig)
	} else if !signed {
		v.add(fmt.Errorf("%w: it has no signature", errUnsigned))
	}
	return v
}

func (b *Bundle) tokenSignature(raw []byte) (message []byte, sig signing.Signature, err error) {
	var file signatures
	if json.Unmarshal(raw, &file) != nil || len(file.Tokens) != 1 {
		return nil, sig, fmt.Errorf("%w: %s does not hold one signature", signing.ErrAltered, signaturesFile)
	}
	var covered claims
	if message, sig, err = signing.TokenSignature(file.Tokens[0], &covered); err != nil {
		return nil, sig, err
	}
	signed := sums{}
	for _, f := range covered.Files {
		signed[f.Name] = f.Hash
	}
	if changes := signed.changes(b.signedSums()); changes != "" {
		err = fmt.Errorf("%w: its files are not those that were signed (%s)", signing.ErrAltered, changes)
	}
	return message, sig, err
}
