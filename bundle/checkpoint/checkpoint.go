// Package checkpoint signs the length and head of an audit log, to be kept where
// whoever can change the log cannot reach. Start with [Sign] or [Parse].
//
// A checkpoint is a JSON file, version 1:
//
//	{
//	  "baton_checkpoint": 1,
//	  "entries": 212,
//	  "head": "<the entry_hash of entry 212>",
//	  "adopted_hash": "<only if the log ends in agent-baton's entries>",
//	  "created_at": "2026-01-02T03:04:05Z",
//	  "key_id": "…",
//	  "signature": "<ECDSA in DER, as base64>"
//	}
//
// The signature is over five lines, each ending in a newline: "baton checkpoint 1",
// then entries, head, adopted_hash (or nothing) and created_at.
package checkpoint

import (
	"context"
	"fmt"
	"time"

	"baton/bundle/signing"
	"baton/engine/audit"
	"baton/engine/text"
)

const version = 1

// Checkpoint is a signed mark. It means nothing until [Checkpoint.Verify] has accepted it.
type Checkpoint struct {
	Version int `json:"baton_checkpoint"`
	audit.Mark
	// CreatedAt is the signer's own word on the time.
	CreatedAt string `json:"created_at"`
	KeyID     string `json:"key_id"`
	Signature []byte `json:"signature"`
}

func (c Checkpoint) message() []byte {
	return fmt.Appendf(nil, "baton checkpoint %d\n%d\n%s\n%s\n%s\n", c.Version, c.Entries, c.Hash, c.Adopted, c.CreatedAt)
}

// Sign returns the checkpoint of a mark.
func Sign(ctx context.Context, signer *signing.Signer, mark audit.Mark, now time.Time) (Checkpoint, error) {
	c := Checkpoint{Version: version, Mark: mark, CreatedAt: now.UTC().Format(time.RFC3339)}
	sig, err := signer.Sign(ctx, c.message())
	c.KeyID, c.Signature = sig.KeyID, sig.DER
	return c, err
}

// Parse reads the named file's bytes.
func Parse(file string, raw []byte) (Checkpoint, error) {
	var c Checkpoint
	err := text.JSON(file, raw, &c)
	switch {
	case c.Version > version:
		return c, text.Newer(file, c.Version, version)
	case err == nil && c.Version < 1:
		return c, &text.FileError{File: file, Message: "this is not a checkpoint; baton compliance checkpoint makes one"}
	}
	return c, err
}

// Verify returns the key that signed the checkpoint, if it is trusted and not revoked.
func (c Checkpoint) Verify(trust *signing.Trust) (signing.PublicKey, error) {
	if c.KeyID == "" || len(c.Signature) == 0 {
		return signing.PublicKey{}, fmt.Errorf("%w: it has no signature", signing.ErrAltered)
	}
	return trust.For(signing.Checkpoints).Verify(c.message(), signing.Signature{KeyID: c.KeyID, DER: c.Signature})
}
