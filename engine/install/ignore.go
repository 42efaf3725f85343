package install

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/git"
	"baton/engine/text"
	"baton/engine/workspace"
)

// state is what git must not see in .claude.
var state = []string{"team-context/", "active-policy.json", "settings.local.json"}

// ignoreMark stands above each pattern that baton adds, so that it removes no one else's.
const ignoreMark = "# added by baton init"

// ignore plans what keeps run-time state out of git and, for Local, the hooks' files too.
func (p *Plan) ignore(ctx context.Context, hookFiles []string, remove bool) error {
	if p.Scope == User {
		return nil
	}
	// State stays ignored while there is any, or a hook that will make some.
	keep := !remove || p.hasState() || len(p.remaining(Project, Local)) > 0
	// The folder also ignores itself: a linked worktree's rules do not reach the main checkout.
	if !remove || !keep {
		if err := p.patterns(p.ws.State(".gitignore"), map[string]bool{"*": keep}); err != nil {
			return err
		}
	}
	shared, personal := map[string]bool{}, map[string]bool{}
	exclude, prefix, err := excludeFile(ctx, p.ws)
	if err != nil && p.Scope == Local {
		return err
	}
	for _, name := range state {
		switch {
		case remove && keep:
		case p.Scope == Local:
			personal[prefix+".claude/"+name] = keep
		default:
			shared["/"+name] = keep
		}
	}
	for _, path := range hookFiles {
		// A file that the team is now to share must not stay hidden by an earlier --local.
		personal[prefix+p.ws.Rel(path)] = p.Scope == Local && !remove
	}
	if err := p.patterns(p.ws.Claude(".gitignore"), shared); err != nil || exclude == "" {
		return err
	}
	return p.patterns(exclude, personal)
}

func (p *Plan) hasState() bool {
	entries, _ := os.ReadDir(p.ws.State()) // no folder, no state
	return workspace.Exists(p.ws.ActivePolicy()) || slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() != ".gitignore" })
}

// patterns plans that one of git's ignore files has, or has not, each pattern.
func (p *Plan) patterns(path string, wanted map[string]bool) error {
	raw, err := read(path)
	if err != nil {
		return err
	}
	saved := string(text.Unmarked(raw)) // git cannot read the UTF-16 that PowerShell writes
	content := saved
	for _, pattern := range slices.Sorted(maps.Keys(wanted)) {
		entry := ignoreMark + "\n" + pattern + "\n"
		if !wanted[pattern] {
			content = strings.NewReplacer(entry, "", strings.ReplaceAll(entry, "\n", "\r\n"), "").Replace(content)
		} else if !slices.Contains(strings.Split(Normalize(raw), "\n"), pattern) {
			if content != "" && !strings.HasSuffix(content, "\n") {
				content += "\n"
			}
			content += entry
		}
	}
	if content != saved {
		p.add(Change{path: path, content: content}, raw)
	}
	return nil
}

// excludeFile returns the repository's own ignore file, which is never
// committed, and how its patterns name the project's root.
func excludeFile(ctx context.Context, ws *workspace.Workspace) (path, prefix string, err error) {
	if !ws.Git {
		return "", "", nil
	}
	out, err := askGit(ctx, ws, "rev-parse", "--git-path", "info/exclude", "--show-prefix")
	if err != nil {
		return "", "", fmt.Errorf("git cannot say where the exclude file of %s is: %w", ws.Root, err)
	}
	path, prefix, _ = strings.Cut(out, "\n")
	if !filepath.IsAbs(path) {
		path = filepath.Join(ws.Root, path)
	}
	return path, "/" + strings.NewReplacer(`\`, `\\`, "[", `\[`, "*", `\*`, "?", `\?`).Replace(prefix), nil
}

func tracked(ctx context.Context, ws *workspace.Workspace, path string) bool {
	if !ws.Git {
		return false
	}
	_, err := askGit(ctx, ws, "ls-files", "--error-unmatch", "--", ws.Rel(path))
	return err == nil
}

func askGit(ctx context.Context, ws *workspace.Workspace, args ...string) (string, error) {
	repo, err := git.Open(ctx, ws.Root, ws.Env)
	if err != nil {
		return "", err
	}
	return repo.Line(ctx, args...)
}
