package signing

import (
	"context"
	"crypto"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sigstore/sigstore/pkg/signature"
	"github.com/sigstore/sigstore/pkg/signature/kms/cliplugin/handler"

	"baton/engine/workspace"
)

// TestMain also serves as a KMS plugin, whose key references are files.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "sigstore-kms-example" {
		m.Run()
		return
	}
	args := must(handler.GetPluginArgs(os.Args))
	key := must(signature.LoadSignerVerifierFromPEMFile(args.InitOptions.KeyResourceID, crypto.SHA256, password("secret")))
	must(handler.Dispatch(os.Stdout, os.Stdin, args, fileKMS{key}))
	os.Exit(0)
}

type fileKMS struct{ signature.SignerVerifier }

func (fileKMS) CreateKey(context.Context, string) (crypto.PublicKey, error) { return nil, io.EOF }
func (fileKMS) SupportedAlgorithms() []string                               { return nil }
func (fileKMS) DefaultAlgorithm() string                                    { return "" }
func (fileKMS) CryptoSigner(context.Context, func(error)) (crypto.Signer, crypto.SignerOpts, error) {
	return nil, nil, io.EOF
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func password(s string) func(bool) ([]byte, error) {
	return func(bool) ([]byte, error) { return []byte(s), nil }
}

func newKeyring(t *testing.T) (Keyring, KeyPair) {
	root := t.TempDir()
	ws := &workspace.Workspace{Root: root, Main: root, Home: t.TempDir()}
	return Keyring{Workspace: ws}, must(Generate(ws, "release", password("secret")))
}

func TestVerifyFollowsTrustAndRevocation(t *testing.T) {
	ring, pair := newKeyring(t)
	ctx, ws := t.Context(), ring.Workspace
	if _, err := ring.Open(ctx, "", password("wrong")); err == nil || !strings.Contains(err.Error(), "wrong password") {
		t.Errorf("with a wrong password: %v", err)
	}
	if _, err := ring.Open(ctx, pair.PublicFile, password("secret")); err == nil || !strings.Contains(err.Error(), "not a private key") {
		t.Errorf("with the public half: %v", err)
	}
	sig := must(must(ring.Open(ctx, "", password("secret"))).Sign(ctx, []byte("message")))
	trust := func() *Trust { return must(LoadTrust(new(workspace.Files), ws)) }
	expect := func(trust *Trust, message string, want error) {
		t.Helper()
		if _, err := trust.Verify([]byte(message), sig); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	expect(trust(), "message", ErrUntrusted)
	must(AddTrusted(ctx, ws, pair.PublicKey, func() error { return nil }))
	expect(trust(), "message", nil)
	expect(trust(), "massage", ErrAltered)
	name, id, err := ring.Identify(ctx, strings.ToUpper(ShortID(pair.ID)))
	if name != "release" || id != pair.ID {
		t.Fatalf("identified %s %s: %v", name, id, err)
	}
	must(Revoke(ctx, ws, Revocation{ID: id}, true))
	expect(trust(), "message", ErrRevoked)
	expect(trust().With(pair.PublicKey), "message", ErrRevoked)
}

func TestKMSPluginSigns(t *testing.T) {
	ring, pair := newKeyring(t)
	plugins, ref := t.TempDir(), "example://"+pair.PrivateFile
	t.Setenv("PATH", plugins)
	if _, err := ring.Open(t.Context(), ref, nil); err == nil || !strings.Contains(err.Error(), "no KMS plugin") {
		t.Errorf("with no plugin: %v", err)
	}
	if err := os.Symlink(must(os.Executable()), filepath.Join(plugins, "sigstore-kms-example")); err != nil {
		t.Fatal(err)
	}
	var claims string
	token := must(must(ring.Open(t.Context(), ref, nil)).SignToken(t.Context(), "claims"))
	message, sig, err := TokenSignature(token, &claims)
	if err == nil {
		_, err = new(Trust).With(pair.PublicKey).Verify(message, sig)
	}
	if err != nil || claims != "claims" {
		t.Errorf("claims %q: %v", claims, err)
	}
}

func TestScopeLimitsWhatAKeySigns(t *testing.T) {
	ring, pair := newKeyring(t)
	ctx, ws := t.Context(), ring.Workspace
	sig := must(must(ring.Open(ctx, "", password("secret"))).Sign(ctx, []byte("message")))
	uses := Scope{"", Packs, Evidence, Checkpoints, Approvals, VerdictsOf("auditor"), VerdictsOf("Auditor--pci"), VerdictsOf("code-reviewer")}
	for _, step := range []struct {
		typed []string
		want  Scope
	}{
		{nil, uses},
		{[]string{" Packs", "evidence"}, uses[1:3]},
		{nil, uses[1:3]}, // trusting it again does not widen it
		{[]string{"verdict:Auditor"}, uses[5:7]},
		{[]string{"verdict", "approval"}, uses[4:]},
	} {
		key := pair.PublicKey
		key.Scope = must(ParseScope(step.typed))
		must(AddTrusted(ctx, ws, key, func() error { return nil }))
		loaded := must(LoadTrust(new(workspace.Files), ws))
		for _, trust := range []*Trust{loaded, loaded.With(pair.PublicKey), loaded.And(pair.PublicKey)} {
			for _, use := range uses {
				if _, err := trust.For(use).Verify([]byte("message"), sig); errors.Is(err, ErrUntrusted) == slices.Contains(step.want, use) {
					t.Errorf("trusted for %q, signing %q: %v", step.typed, use, err)
				}
			}
		}
	}
	for _, typed := range [][]string{{}, {""}, {"everything"}, {"pack:hipaa"}, {"verdict:"}} {
		if scope, err := ParseScope(typed); err == nil {
			t.Errorf("%q was read as %s", typed, scope)
		}
	}
}

func TestEveryByteOfAnAttestationCounts(t *testing.T) {
	ring, pair := newKeyring(t)
	raw := must(must(ring.Open(t.Context(), "", password("secret"))).Attest(t.Context(), []byte(`{"a":1}`)))
	trust := new(Trust).With(pair.PublicKey)
	if statement, key, err := trust.Attested(raw); err != nil || string(statement) != `{"a":1}` || key.ID != pair.ID {
		t.Fatalf("%s by %s: %v", statement, key, err)
	}
	for i := range raw {
		for _, bit := range []byte{1, 0x20} {
			changed := slices.Clone(raw)
			changed[i] ^= bit
			if _, _, err := trust.Attested(changed); err == nil {
				t.Errorf("accepted %s", changed)
			}
		}
	}
}
