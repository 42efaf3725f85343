//go:build linux || darwin

package install

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"baton/tests/harness"
)

// Each script loads the installed completion as its shell would, and prints what is offered for the line in $LINE.
var completers = map[string]string{
	"bash": `. /usr/share/bash-completion/bash_completion; _completion_loader baton
		COMP_LINE=$LINE COMP_POINT=${#LINE} COMP_WORDS=($LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		spec=($(complete -p baton)); "${spec[-2]}" 2>/dev/null; echo "${COMPREPLY[@]}"`,
	"fish": `set -p fish_complete_path $XDG_DATA_HOME/fish/vendor_completions.d; complete -C $LINE`,
	// zsh completes only at a terminal.
	"zsh": `zmodload zsh/zpty; zpty z zsh -fi
		zpty -w z 'fpath=($XDG_DATA_HOME/zsh/site-functions $fpath); autoload compinit; compinit -uD; print RE${:-}ADY'
		zpty -r z seen '*READY*'; zpty -w z "$LINE"$'\t\C-aprint GOT${:-}: \C-e :E${:-}ND'
		zpty -r z seen '*GOT: *:END*'; print -r -- ${seen##*GOT:}; zpty -d z`,
}

func TestCompletionsWorkInEachShell(t *testing.T) {
	t.Parallel()
	for name, script := range completers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program := harness.Program(t, name)
			if _, err := os.Stat("/usr/share/bash-completion/bash_completion"); name == "bash" && err != nil {
				harness.Skip(t, "bash-completion is not installed")
			}
			p := harness.NewProject(t, filepath.Join(fromClone, "bin"))
			p.Env = append(p.Env, "XDG_DATA_HOME="+filepath.Join(p.Root, "share"), "TERM=dumb")
			sh(t, p.Root, `cp -R "$1/share" .`, fromClone)
			for line, want := range map[string]string{"baton compliance ver": "verify", "baton init --client gem": "gemini"} {
				if answer := p.Run(nil, "LINE="+line, program, "-c", script); !strings.Contains(answer.Stdout, want) {
					t.Errorf("%q gave %+v, want %s", line, answer, want)
				}
			}
		})
	}
}

// roff could swallow a command's punctuation.
func TestManPagesSayWhatHelpSays(t *testing.T) {
	t.Parallel()
	groff := harness.Program(t, "groff")
	p := harness.NewProject(t, filepath.Join(fromClone, "bin"))
	pages, _ := filepath.Glob(filepath.Join(fromClone, "share/man/man1/*.1"))
	if len(pages) < 30 {
		t.Fatalf("the pages: %v", pages)
	}
	synopsis := regexp.MustCompile(`SYNOPSIS\s+baton((?: [a-z][a-z-]*)*)`)
	for _, page := range pages {
		shown := p.Run(nil, groff, "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=1000n", page)
		command := synopsis.FindStringSubmatch(shown.Stdout)
		if shown.Exit != 0 || shown.Stderr != "" || command == nil {
			t.Fatalf("%s: %+v", page, shown)
		}
		help := p.Run(nil, append(strings.Fields("baton"+command[1]), "--help")...).Stdout
		about, rest, _ := strings.Cut(help, "Usage:")
		_, examples, _ := strings.Cut(rest, "Examples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		text := strings.Join(strings.Fields(shown.Stdout), " ")
		for line := range strings.Lines(about + examples) {
			if !strings.Contains(text, strings.Join(strings.Fields(line), " ")) {
				t.Errorf("%s lacks %q", filepath.Base(page), line)
			}
		}
		if about == "" {
			t.Errorf("baton%s has no help", command[1])
		}
	}
}
