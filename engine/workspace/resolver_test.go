package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAResolverAgreesWithResolve(t *testing.T) {
	top := tree(t, map[string]string{"real/file": "", "real/sub/": ""})
	for link, to := range map[string]string{"dir": "real", "real/alias": "file", "real/sub/up": "../../dir", "nowhere": "gone", "loop": "loop"} {
		if err := os.Symlink(to, filepath.Join(top, link)); err != nil {
			t.Fatal(err)
		}
	}
	listed := NewResolver(top)
	want := []string{top + "/dir/alias", top + "/dir/file", top + "/dir/sub"}
	if got := listed.List(top + "/dir"); !slices.Equal(got, want) || listed.List(top+"/nowhere") != nil {
		t.Errorf("listed %q, want %q", got, want)
	}
	for _, r := range []Resolver{NewResolver(), listed} {
		for name, want := range map[string]target{"nowhere": {top + "/gone", true}, "nowhere/x": {top + "/gone/x", false}, "loop": {top + "/loop", true}} {
			if path, exists := r.Resolve(filepath.Join(top, name)); (target{path, exists}) != want {
				t.Errorf("%s: got %s, %v; want %v", name, path, exists, want)
			}
		}
		for _, name := range []string{"real/file", "dir", "dir/alias", "dir/sub/up/alias", "dir/new/deep", "real/file/x"} {
			path := filepath.Join(top, name)
			_, err := os.Stat(path)
			if got, exists := r.Resolve(path); got != Resolve(path) || exists != (err == nil) {
				t.Errorf("%s: got %s, %v; want %s, %v", name, got, exists, Resolve(path), err == nil)
			}
		}
	}
}
