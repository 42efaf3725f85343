package signing

import (
	"context"
	"path/filepath"
	"strings"

	"baton/engine/witness"
	"baton/engine/workspace"
)

// WitnessKeys returns the means to check a verdict or an approval against the project's
// trusted keys, and to sign one if there is a signer.
func WitnessKeys(ctx context.Context, ws *workspace.Workspace, signer *Signer) witness.Keys {
	keys := witness.Keys{Verify: func(message []byte, sig witness.Signature) (string, error) {
		trust, err := LoadTrust(new(workspace.Files), ws)
		if err != nil {
			return "", err
		}
		signed := witness.Signed{Statement: string(message)}
		use, reviewer := Approvals, signed.Reviewer()
		if reviewer != "" {
			use = VerdictsOf(reviewer)
		}
		key, err := trust.For(use).Verify(message, Signature(sig))
		if reviewer != "" && key.Scope.Names(use) {
			return reviewer, err // it is trusted as that agent's key, whatever it is called
		}
		return key.Name, err
	}}
	if signer != nil {
		keys.Sign = func(message []byte) (witness.Signature, error) {
			sig, err := signer.Sign(ctx, message)
			return witness.Signature(sig), err
		}
	}
	return keys
}

// WitnessNames returns what to give --key, by each use that a trusted key is meant for, such as "verdict:auditor".
// It is KEY where there are several. Whoever signs is told of a trust file that cannot be read.
func (r Keyring) WitnessNames(ctx context.Context) map[string]string {
	names := map[string]string{}
	all, _ := r.List(ctx)
	for _, key := range all {
		name := key.Name
		if key.PublicFile != "" {
			name = strings.TrimSuffix(filepath.Base(key.PublicFile), ".pub")
		}
		if key.Status != "trusted" || CheckName(name) != nil {
			continue
		}
		uses := key.Scope
		if own := VerdictsOf(key.Name); uses.allows(own) && !uses.Names(own) {
			uses = append(Scope{own}, uses...)
		}
		for _, use := range uses.words() {
			if _, several := names[use]; several {
				names[use] = "KEY"
			} else {
				names[use] = name
			}
		}
	}
	return names
}
