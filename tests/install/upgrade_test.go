//go:build linux || darwin

package install

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAnOldResidentNeverAnswers(t *testing.T) {
	t.Parallel()
	// from unpacks a release beside root/usr, and runs a script with its folder as $1.
	from := func(script string) func(*testing.T, built, string) {
		return func(t *testing.T, b built, root string) {
			unpack(t, b, filepath.Join(root, b.version))
			sh(t, root, script, filepath.Join(root, b.version))
		}
	}
	for way, install := range map[string]func(t *testing.T, b built, root string){
		"unpacked over":        func(t *testing.T, b built, root string) { unpack(t, b, filepath.Join(root, "usr")) },
		"copied over":          from(`mkdir -p usr/bin; cp -fp "$1"/bin/* usr/bin`),
		"renamed over":         from(`mkdir -p usr/bin; mv -f "$1"/bin/* usr/bin`),
		"links to the files":   from(`mkdir -p usr/bin; ln -sf "$1"/bin/* usr/bin`),
		"a link to the folder": from(`ln -sfn "$1" usr`),
		"dpkg": func(t *testing.T, b built, root string) {
			debRoot(t)
			if out := dpkg(t, root, "--refuse-downgrade", "--install", b.deb()); !strings.Contains(out, "Setting up baton") {
				t.Fatalf("dpkg said: %s", out)
			}
		},
	} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			install(t, old, root)
			p := guarded(t, filepath.Join(root, "usr/bin"))
			guards(t, p, old.version)
			residents := p.Residents()
			if len(residents) != 1 {
				t.Fatalf("residents: %v, want one", residents)
			}
			// Stopped, it cannot leave by itself, and a call that was sent to it would say that it got no answer.
			if err := syscall.Kill(residents[0], syscall.SIGSTOP); err != nil {
				t.Fatal(err)
			}
			install(t, next, root)
			guards(t, p, tagged)
			if now := p.Residents(); len(now) != 2 {
				t.Errorf("residents: %v, want the old one and a new one", now)
			}
			_ = syscall.Kill(residents[0], syscall.SIGCONT)
			for start := time.Now(); slices.Contains(p.Residents(), residents[0]); time.Sleep(20 * time.Millisecond) {
				if time.Since(start) > time.Minute {
					t.Fatal("the old resident did not exit")
				}
			}
		})
	}
}
