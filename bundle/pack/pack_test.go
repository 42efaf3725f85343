package pack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/bundle/signing"
	"baton/engine/eval"
	"baton/engine/workspace"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, why string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), why) {
		t.Errorf("got %v, want an error that says %q", err, why)
	}
}

// project returns a copy of a project as the first release stored it: a signed
// bundle, and the trust and lock files of its install.
func project(t *testing.T) *Installer {
	root := t.TempDir()
	check(t, os.CopyFS(root, os.DirFS("testdata/v1")))
	return &Installer{Client: Client{Workspace: &workspace.Workspace{Root: root, Main: root}}, Record: func(Change) error { return nil }}
}

func TestStoredFormatsOpen(t *testing.T) {
	in := project(t)
	if missing := must(Missing(new(workspace.Files), in.Workspace)); !slices.Equal(missing, []string{"ledger"}) {
		t.Fatalf("missing: %q", missing)
	}
	if change := must(in.Restore(t.Context(), "ledger")); change.Action != "restored" || change.Signer != "release" {
		t.Fatalf("%+v", change)
	}
	check(t, Vet(new(workspace.Files), in.Workspace, "ledger"))
	for _, name := range []string{"trust.json", "packs.lock.json"} {
		check(t, os.WriteFile(in.Workspace.Claude(name), []byte(`{"version": 2}`), 0o644))
		fails(t, Vet(new(workspace.Files), in.Workspace, "ledger"), name+": this is format version 2")
	}
}

func TestALaterBundleIsRefused(t *testing.T) {
	later := tree{manifestFile: {data: []byte(`{"metadata": {"baton": {"format": 2, "name": "ledger"}}}`)}}
	_, err := parseBundle("later.tar.gz", must(later.archive()), nil)
	fails(t, err, "format version 2")
}

func TestVetSeesChangesButNotLineEnds(t *testing.T) {
	in := project(t)
	must(in.Restore(t.Context(), "ledger"))
	ws, files := in.Workspace, new(workspace.Files)
	for name, f := range must(Read(Dir(ws, "ledger"))).files {
		windows := "\ufeff" + strings.ReplaceAll(string(f.data), "\n", "\r\n")
		check(t, os.WriteFile(filepath.Join(Dir(ws, "ledger"), name), []byte(windows), 0o644))
	}
	check(t, Vet(files, ws, "ledger"))
	check(t, os.WriteFile(filepath.Join(Dir(ws, "ledger"), "knowledge", "x.rego"), nil, 0o644))
	if files.Fresh() {
		t.Error("a resident evaluator would not notice the new file")
	}
	fails(t, Vet(files, ws, "ledger"), "knowledge/x.rego added")
	check(t, os.Remove(ws.Claude("trust.json")))
	fails(t, Vet(files, ws, "ledger"), "not trusted")
}

func TestAChangeThatCannotBeLoggedIsNotMade(t *testing.T) {
	in := project(t)
	in.Record = func(Change) error { return errors.New("no log") }
	_, err := in.Restore(t.Context(), "ledger")
	fails(t, err, "no log")
	if isDir(Dir(in.Workspace, "ledger")) {
		t.Error("the pack was installed")
	}
}

func TestAFailedInstallIsUndone(t *testing.T) {
	in := project(t)
	must(in.Restore(t.Context(), "ledger"))
	ws, before := in.Workspace, must(Read(Dir(in.Workspace, "ledger"))).files.sums()
	site := must(in.open(t.Context(), "ledger"))
	defer site.close()
	check(t, errors.Join(os.Remove(lockPath(ws)), os.MkdirAll(filepath.Join(lockPath(ws), "in the way"), 0o755)))
	fails(t, site.replace(tree{"new": {}}, &Pin{}), "packs.lock.json")
	if changes := before.changes(must(Read(Dir(ws, "ledger"))).files.sums()); changes != "" || len(must(os.ReadDir(ws.Claude("packs")))) != 1 {
		t.Errorf("the folder is not as it was: %s", changes)
	}
}

func TestEveryChangeToABundleIsCaught(t *testing.T) {
	ws := project(t).Workspace
	trust := must(signing.LoadTrust(new(workspace.Files), ws))
	good := must(ReadBundle(filepath.Join(ws.Root, "ledger.tar.gz")))
	check(t, good.Verify(trust).Err())
	caught := func(what string, archive, sigstore []byte) {
		if b, err := parseBundle("test", archive, sigstore); err == nil && b.Verify(trust).Err() == nil {
			t.Errorf("%s passed", what)
		}
	}
	for i := range good.archive {
		flipped := slices.Clone(good.archive)
		flipped[i] ^= 1
		caught("a flipped bit", flipped, good.sigstore)
	}
	// With the outer signature stripped, the inner one must catch each of these alone.
	for name, f := range good.entries {
		entries := maps.Clone(good.entries)
		entries[name+".more"] = f
		caught("adding to "+name, must(entries.archive()), nil)
		delete(entries, name+".more")
		entries[name] = file{data: slices.Clone(f.data)}
		entries[name].data[len(f.data)/2] ^= 1
		caught("changing "+name, must(entries.archive()), nil)
		delete(entries, name)
		caught("removing "+name, must(entries.archive()), nil)
	}
}

func tarOf(headers ...tar.Header) []byte {
	var buf bytes.Buffer
	zipped := gzip.NewWriter(&buf)
	out := tar.NewWriter(zipped)
	for _, header := range headers {
		_ = out.WriteHeader(&header)
	}
	_, _ = out.Close(), zipped.Close()
	return buf.Bytes()
}

func TestBadArchivesAreRefused(t *testing.T) {
	for _, c := range []struct {
		why     string
		headers []tar.Header
	}{
		{"escape", []tar.Header{{Name: "../x"}}},
		{"escape", []tar.Header{{Name: "a/../../x"}}},
		{"escape", []tar.Header{{Name: "/x"}}},
		{"escape", []tar.Header{{Name: `..\x`}}},
		{"link", []tar.Header{{Name: "x", Typeflag: tar.TypeSymlink, Linkname: "y"}}},
		{"link", []tar.Header{{Name: "x", Typeflag: tar.TypeLink, Linkname: "y"}}},
		{"regular", []tar.Header{{Name: "x", Typeflag: tar.TypeFifo}}},
		{"too large", []tar.Header{{Name: "x", Size: 1 << 40}}},
		{"twice", []tar.Header{{Name: "x"}, {Name: "./x"}}},
		{"one name", []tar.Header{{Name: "x"}, {Name: "X"}}},
		{"one name", []tar.Header{{Name: "x"}, {Name: "x/y"}}},
		{"hidden", []tar.Header{{Name: ".git/config"}}},
		{"OPA", []tar.Header{{Name: "a/data.json"}}},
	} {
		_, err := unpack(tarOf(c.headers...))
		fails(t, err, c.why)
	}
}

func FuzzBundle(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/v1/ledger.tar.gz")), must(os.ReadFile("testdata/v1/ledger.tar.gz"+SignatureSuffix)))
	f.Fuzz(func(t *testing.T, archive, sigstore []byte) {
		b, err := parseBundle("fuzz", archive, sigstore)
		if err != nil {
			return
		}
		if b.Verify(new(signing.Trust)).Err() == nil {
			t.Error("it verified with no trusted key")
		}
		for name := range b.files {
			if !filepath.IsLocal(name) {
				t.Errorf("%q escapes", name)
			}
		}
	})
}

func TestRegistryFailuresNameTheRegistry(t *testing.T) {
	login := func(w http.ResponseWriter, r *http.Request) {
		if user, _, _ := r.BasicAuth(); user == "dev" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="packs"`)
		w.WriteHeader(http.StatusUnauthorized)
	}
	for why, handler := range map[string]http.HandlerFunc{
		"cannot be reached": nil,
		"timed out":         func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"wants a login":     login,
		"does not have":     login,
	} {
		server := httptest.NewServer(handler)
		host, client := server.Listener.Addr().String(), Client{Workspace: &workspace.Workspace{Home: t.TempDir()}}
		switch why {
		case "cannot be reached":
			server.Close()
		case "timed out":
			client.Timeout = 50 * time.Millisecond
		case "does not have":
			config := `{"auths": {"` + host + `": {"username": "dev", "password": "example"}}}`
			check(t, workspace.WriteFile(filepath.Join(client.Workspace.Home, ".docker", "config.json"), []byte(config), 0o600))
		}
		_, _, err := client.Fetch(t.Context(), Source{Kind: Registry, Ref: host + "/packs/x:1.0.0"})
		fails(t, err, "the registry "+host+" "+why)
		server.Close()
	}
}

func TestFirstPartyPacksPass(t *testing.T) {
	for _, name := range firstPartyNames() {
		p := must(firstPartyPack(name))
		report := must(p.Test(t.Context()))
		if found := append(report.Warnings, doubts(p.sources(eval.IsModule), nil)...); len(found) > 0 {
			t.Errorf("%s: %v", name, found)
		}
		if err := report.Err(); err != nil || len(report.Cases) == 0 || report.Coverage.Percent < 95 {
			t.Errorf("%s: %d cases, coverage %v: %v", name, len(report.Cases), report.Coverage, err)
		}
	}
}

func TestLinesThatEndInCRAlone(t *testing.T) {
	p := must(firstPartyPack("sox"))
	for _, name := range []string{"rubric.md", "guard.rego"} {
		p.files[name] = file{data: bytes.ReplaceAll(p.files[name].data, []byte("\n"), []byte("\r"))}
	}
	want := []Defect{{File: "sox/guard.rego", Message: "its lines end in CR alone; save it with LF or CRLF line ends"}}
	if got := p.loadable(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
