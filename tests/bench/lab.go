//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The lab's projects.
const (
	// plain has only the built-in rules.
	plain = "plain"
	// packed also has every first-party pack.
	packed = "packed"
	// large has those, and 1,000 rules about other programs.
	large = "large"
)

// A lab is a throwaway home with the projects.
type lab struct {
	bin, home, empty string
	env              []string
}

func newLab(bin string) (*lab, error) {
	bin, err := filepath.Abs(bin)
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	l := &lab{bin: bin, home: home, empty: filepath.Join(home, "empty", "empty")}
	l.env = []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home, "PATH=" + bin + ":" + os.Getenv("PATH")}
	baton := filepath.Join(bin, "baton")
	err = errors.Join(
		l.write("empty/main.go", "package main\n\nfunc main() {}\n"),
		l.write(large+"/.claude/policies/generated.rego", generatedRules()),
		l.run("empty", os.Environ(), "go", "build", "-ldflags=-s -w", "-o", l.empty, "main.go"),
	)
	for _, project := range []string{plain, packed, large} {
		err = errors.Join(err, l.write(project+"/src/main.go", "package main\n"),
			l.run(project, l.env, "git", "init", "-q"), l.run(project, l.env, baton, "init"))
		if project != plain {
			for _, pack := range []string{"hipaa", "pci-dss", "gdpr", "sox", "secure-coding", "production-infra"} {
				err = errors.Join(err, l.run(project, l.env, baton, "packs", "install", pack))
			}
		}
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

// close removes the lab. Its residents exit when they see that.
func (l *lab) close() { _ = os.RemoveAll(l.home) }

func (l *lab) write(name, content string) error {
	path := filepath.Join(l.home, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
}

func (l *lab) run(dir string, env []string, args ...string) error {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = filepath.Join(l.home, dir), env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return nil
}

func generatedRules() string {
	var b strings.Builder
	b.WriteString("package generated\n")
	for i := range 1000 {
		_, _ = fmt.Fprintf(&b, `
findings contains {"rule": "generated.r%d", "action": "deny", "reason": command.text} if {
	"tool%[1]d" in input.programs
	some command in input.commands
	command.program == "tool%[1]d"
	"--force" in command.args
}
`, i)
	}
	return b.String()
}
