package evidence

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"baton/bundle/signing"
	"baton/engine/hint"
	"baton/engine/workspace"
)

// Trusting returns whom the verifier of a bundle trusts: the keys that refs name, each as
// KEY or USE=KEY, or else the project's. Nothing inside the bundle has a say.
func Trusting(ctx context.Context, ring signing.Keyring, bundle string, refs []string) (Demands, error) {
	bundle = workspace.Resolve(bundle)
	inside := func(path string) bool {
		rel, err := filepath.Rel(bundle, workspace.Resolve(path))
		return err == nil && filepath.IsLocal(rel)
	}
	ws := ring.Workspace
	if inside(ring.Dir) {
		ws = workspace.Find(filepath.Dir(bundle), ws.Env)
	}
	trust, err := signing.LoadTrust(new(workspace.Files), ws)
	if err != nil || len(refs) == 0 {
		return Demands{Signers: trust, Witnesses: trust}, err
	}
	var named []signing.PublicKey
	for _, ref := range refs {
		var scope signing.Scope
		if uses, file, ok := strings.Cut(ref, "="); ok {
			if scope, err = signing.ParseScope(strings.Split(uses, ",")); err == nil {
				ref = file
			}
		}
		keys, err := ring.Publics(ctx, ref, scope)
		if err != nil {
			return Demands{}, err
		}
		file := ring.Abs(ref)
		if _, unread := new(workspace.Files).Read(file); unread == nil && inside(file) {
			return Demands{}, hint.With(fmt.Errorf("the key %s came with the bundle, so it proves nothing", ref), "get the public key from its owner")
		}
		named = append(named, keys...)
	}
	return Demands{Signers: trust.With(named...), Witnesses: trust.And(named...)}, nil
}
