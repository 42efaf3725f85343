package signing

import (
	"context"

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
