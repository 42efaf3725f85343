// Package repo gathers the facts about a repository that planning needs. It
// looks for what a [Survey] asks, and draws no conclusion.
package repo

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"baton/engine/workspace"
)

// Survey says what to look for, and how far. It is the value of data.baton.plan.survey.result.
type Survey struct {
	// Markers maps a file's name, which may hold one "*", to how it is read: name, text, manifest or makefile.
	Markers map[string]string `json:"markers"`
	// Tests holds the names of test files, each with one "*".
	Tests []string `json:"tests"`
	// Sampled maps the extension of the tests that are read to the file that makes a folder a package.
	Sampled map[string]string `json:"sampled"`
	// Skip names the folders that are no part of the project's own source.
	Skip []string `json:"skip"`
	// Paths and Identifiers are what the task may call files by. Words are its other telling words.
	Paths       []string `json:"paths"`
	Identifiers []string `json:"identifiers"`
	Words       []string `json:"words"`
	Limits      Limits   `json:"limits"`
}

// Limits bounds the work.
type Limits struct {
	// Depth is how many folders down a marker may be, and Folders how many such folders are read.
	Depth   int `json:"depth"`
	Folders int `json:"folders"`
	// Matches is how many files a name may fit, and still name them.
	Matches int `json:"matches"`
	// Measured is how many files of a folder have their lines counted.
	Measured int `json:"measured"`
	// Listed is the length of each list of tests, partners and related files.
	Listed int `json:"listed"`
	// Commits is how much history is read. A commit of more than Bulk files ties none of them together.
	Commits int `json:"commits"`
	Bulk    int `json:"bulk"`
	// Runs is how many of the latest runs inform a plan.
	Runs int `json:"runs"`
}

// Facts is what was found. Paths are from the project's root, with slashes.
type Facts struct {
	Folders []Folder `json:"folders"`
	// Files are those that the user gave, and those that the task names.
	Files []File `json:"files"`
	// Related are files whose name is a word of the task.
	Related []string `json:"related"`
	// Commits is how many were read.
	Commits   int        `json:"commits"`
	Agents    []Agent    `json:"agents"`
	Knowledge []Document `json:"knowledge"`
	// Notes says what could not be learnt.
	Notes []string `json:"notes"`
}

// Gather surveys a project. given holds the files that the user says the task touches.
func Gather(ctx context.Context, ws *workspace.Workspace, survey Survey, given []string) (Facts, error) {
	g := &gatherer{ws: ws, Survey: survey, facts: Facts{
		Folders: []Folder{}, Files: []File{}, Related: []string{}, Agents: []Agent{}, Knowledge: []Document{}, Notes: []string{},
	}}
	g.list(ctx)
	g.findFiles(given)
	g.readFolders()
	g.readHistory(ctx)
	g.readAgents()
	g.readKnowledge()
	return g.facts, ctx.Err()
}

type gatherer struct {
	Survey
	ws *workspace.Workspace
	// all holds the project's files, sorted, and tests those that are tests.
	all, tests []string
	facts      Facts
}

func (g *gatherer) notef(format string, args ...any) {
	g.facts.Notes = append(g.facts.Notes, fmt.Sprintf(format, args...))
}

func (g *gatherer) read(path string) ([]byte, error) {
	return new(workspace.Files).Read(filepath.Join(g.ws.Root, filepath.FromSlash(path)))
}

// fits reports whether name fits a pattern that holds at most one "*".
func fits(pattern, name string) bool {
	prefix, suffix, wild := strings.Cut(pattern, "*")
	if !wild {
		return pattern == name
	}
	rest, ok := strings.CutPrefix(name, prefix)
	return ok && strings.HasSuffix(rest, suffix)
}
