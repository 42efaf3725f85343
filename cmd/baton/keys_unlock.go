package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"baton/bundle/signing"
	"baton/engine/witness"
	"baton/engine/workspace"
)

// signer unlocks the key that a --key flag names. It refuses one that is revoked.
func (a *app) signer(ctx context.Context, ws *workspace.Workspace, ref string) (*signing.Signer, error) {
	trust, err := signing.LoadTrust(new(workspace.Files), ws)
	if err != nil {
		return nil, err
	}
	signer, err := signing.Keyring{Workspace: ws, Dir: a.dir}.Open(ctx, ref, a.keyPassword)
	if err != nil {
		return nil, err
	}
	if _, err := trust.Key(signer.ID); errors.Is(err, signing.ErrRevoked) {
		return nil, withHint(err, "sign with another key; baton keys generate NAME makes one")
	}
	return signer, nil
}

// witnessKeys returns the means to check signatures, and to sign with the key that a --key flag names, if any.
func (a *app) witnessKeys(ctx context.Context, ws *workspace.Workspace, ref string) (keys witness.Keys, err error) {
	var signer *signing.Signer
	if ref != "" {
		signer, err = a.signer(ctx, ws, ref)
	}
	return signing.WitnessKeys(ctx, ws, signer), err
}

// trusted returns the public keys that --key flags name, or else the project's. Revocations hold for both.
func (a *app) trusted(ctx context.Context, ws *workspace.Workspace, refs []string) (*signing.Trust, error) {
	trust, err := signing.LoadTrust(new(workspace.Files), ws)
	if err != nil || len(refs) == 0 {
		return trust, err
	}
	named := make([]signing.PublicKey, len(refs))
	for i, ref := range refs {
		if named[i], err = (signing.Keyring{Workspace: ws, Dir: a.dir}).Public(ctx, ref); err != nil {
			return nil, exitWith(exitBadInput, err)
		}
	}
	return trust.With(named...), nil
}

// keyPassword is a [signing.Password].
func (a *app) keyPassword(confirm bool) (password []byte, err error) {
	defer func() {
		if err == nil && confirm && len(password) == 0 {
			a.out.Warnf("the password is empty, so whoever can read the key's file can sign with it")
		}
	}()
	for _, variable := range []string{"BATON_KEY_PASSWORD", "COSIGN_PASSWORD"} {
		if value, ok := a.env[variable]; ok {
			return []byte(value), nil
		}
	}
	stdin, ok := a.stdin.(*os.File)
	if !ok || !term.IsTerminal(int(stdin.Fd())) {
		return nil, withHint(errors.New("the key needs a password, and there is no terminal to ask on"), "set BATON_KEY_PASSWORD or COSIGN_PASSWORD")
	}
	ask := func(prompt string) ([]byte, error) {
		_, _ = fmt.Fprint(a.out.stderr, prompt)
		defer fmt.Fprintln(a.out.stderr) //nolint:errcheck // only ends the prompt's line
		return term.ReadPassword(int(stdin.Fd()))
	}
	if password, err = ask("Password for the key: "); err != nil || !confirm {
		return password, err
	}
	again, err := ask("The same again: ")
	if err == nil && !bytes.Equal(password, again) {
		err = withHint(errors.New("the two passwords differ"), "the prompt also reads pasted lines; run this command alone, or set BATON_KEY_PASSWORD")
	}
	return password, err
}
