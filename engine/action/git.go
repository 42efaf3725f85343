package action

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"baton/engine/git"
)

const (
	// maxGitFiles bounds each list of a GitStatus.
	maxGitFiles = 200
	// maxPathspecs is the most paths that are named to git. Past it, git is
	// asked about the whole repository, which keeps the command line short.
	maxPathspecs = 100
)

// AskGit returns what git says of each absolute path. env is the environment
// to run it in. It asks each repository once, changes nothing, and runs none
// of the repository's programs.
func AskGit(ctx context.Context, paths []string, env map[string]string) map[string]GitStatus {
	answers := make(map[string]GitStatus, len(paths))
	byRepo := map[string][]string{}
	for _, path := range paths {
		repo := repoOf(path)
		answers[path] = GitStatus{Repo: repo, Modified: []string{}, Untracked: []string{}, Ignored: []string{}}
		if repo != "" {
			byRepo[repo] = append(byRepo[repo], path)
		}
	}
	for repo, inside := range byRepo {
		out, err := gitStatus(ctx, repo, inside, env)
		branch, entries := parseStatus(out)
		for _, path := range inside {
			status := answers[path]
			if status.Branch = branch; err != nil {
				status.Error = err.Error()
			}
			status.collect(entries, fromRepo(repo, path))
			answers[path] = status
		}
	}
	return answers
}

// repoOf returns the nearest folder at or above path that holds a .git, or "".
func repoOf(path string) string {
	for dir := path; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func fromRepo(repo, path string) string {
	rel, _ := filepath.Rel(repo, path) // both are absolute
	return filepath.ToSlash(rel)
}

func gitStatus(ctx context.Context, dir string, paths []string, env map[string]string) (out string, err error) {
	args := []string{
		"status", "--porcelain", "-z", "--branch", "--no-ahead-behind", "--no-renames",
		"--untracked-files=all", "--ignored=matching", "--ignore-submodules=dirty", "--",
	}
	if len(paths) <= maxPathspecs {
		for _, path := range paths {
			args = append(args, fromRepo(dir, path))
		}
	}
	repo, err := git.Open(ctx, dir, env)
	if err == nil {
		out, err = repo.With("GIT_LITERAL_PATHSPECS=1").Run(ctx, args...)
	}
	if ctx.Err() != nil {
		return "", errors.New("git did not answer in time")
	}
	return out, err
}

// statusEntry is one record of git status: its two letters, and a path from the repository's top.
type statusEntry struct{ code, file string }

func parseStatus(out string) (branch string, entries []statusEntry) {
	for record := range strings.SplitSeq(out, "\x00") {
		if header, ok := strings.CutPrefix(record, "## "); ok {
			branch, _, _ = strings.Cut(strings.TrimPrefix(header, "No commits yet on "), "...")
		} else if len(record) > len("XY ") {
			entries = append(entries, statusEntry{record[:2], strings.TrimSuffix(record[3:], "/")})
		}
	}
	if branch == "HEAD (no branch)" {
		branch = ""
	}
	return branch, entries
}

// collect files the entries at or under rel. An entry above rel is a folder
// that git does not look into, and so stands for rel too.
func (s *GitStatus) collect(entries []statusEntry, rel string) {
	for _, entry := range entries {
		if rel != "." && !atOrUnder(entry.file, rel) && !atOrUnder(rel, entry.file) {
			continue
		}
		list := &s.Modified
		switch entry.code {
		case " D", "D ": // nothing is left to lose
			continue
		case "??":
			list = &s.Untracked
		case "!!":
			list = &s.Ignored
		}
		if len(*list) < maxGitFiles {
			*list = append(*list, entry.file)
		} else {
			s.More = true
		}
	}
}

func atOrUnder(file, folder string) bool { return strings.HasPrefix(file+"/", folder+"/") }
