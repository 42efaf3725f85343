// Command rego runs mutation tests on the guard's Rego, from the top of the source tree:
//
//	go run ./tests/mutate/rego [-again REPORT] [FILE...]
//
// A mutant has one condition negated, one comparison or quantifier swapped, or one
// expression, else branch or rule dropped. It is caught if a Rego test in the guard's
// folders fails with it. The command prints each survivor and a table of figures, and
// exits 1 if it catches under 95% of the mutants that compile. It writes no file.
//
// A Go test, and no Rego test, demands the index test that opens a guard rule. Its
// removal is put to the same check, and counted in a column of its own.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"baton/engine/eval"
)

const goal = 95 // percent

var folders = []string{"policies/decision", "policies/guard", "policies/lib", "policies/presets"}

func main() {
	again := flag.String("again", "", "a file with an earlier run's output; only its survivors are tried")
	flag.Parse()
	debug.SetGCPercent(400) // the compiled program is large and never changes
	var wanted selection
	for _, file := range flag.Args() {
		wanted.files = append(wanted.files, filepath.ToSlash(filepath.Clean(file)))
	}
	if *again != "" {
		report, err := os.ReadFile(*again)
		exitOn(err)
		wanted.survivors = survivorsIn(string(report))
	}
	total, err := run(context.Background(), os.DirFS("."), wanted, os.Stdout)
	exitOn(err)
	if total.percent() < goal {
		os.Exit(1)
	}
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(2)
	}
}

// A selection narrows a run to some files, and to an earlier run's survivors, which may have moved to other lines.
type selection struct{ files, survivors []string }

var lineNumber = regexp.MustCompile(`\.rego:\d+`)

func survivorsIn(report string) []string {
	return strings.Split(lineNumber.ReplaceAllString(report, ""), "\n")
}

func (s selection) has(m mutant) bool {
	return s.survivors == nil || slices.Contains(s.survivors, lineNumber.ReplaceAllString(m.String(), ""))
}

type tally struct{ byTest, byIndex, survived, invalid int }

func (t tally) mutants() int { return t.byTest + t.byIndex + t.survived }

func (t tally) percent() float64 { return 100 * float64(t.byTest+t.byIndex) / float64(t.mutants()) }

func run(ctx context.Context, tree fs.FS, wanted selection, out io.Writer) (tally, error) {
	p, err := load(tree)
	if err != nil {
		return tally{}, err
	}
	mutants, err := wanted.from(p)
	if err != nil {
		return tally{}, err
	}
	tests, err := newSuite(ctx, p)
	if err != nil {
		return tally{}, err
	}
	byFolder := map[string]tally{}
	for _, m := range mutants {
		undo, err := p.apply(m)
		if err != nil {
			return tally{}, err
		}
		folder := path.Dir(m.rule.Location.File)
		t := byFolder[folder]
		switch {
		case undo == nil:
			t.invalid++
		case m.unindexed:
			t.byIndex++
		case tests.catches(ctx, m):
			t.byTest++
		default:
			t.survived++
			fmt.Fprintln(out, m)
		}
		if byFolder[folder] = t; undo != nil {
			undo()
		}
	}
	return summarize(byFolder, out)
}

// load compiles all the built-in modules, and the tests of the guard's folders.
func load(tree fs.FS) (*program, error) {
	names, err := fs.Glob(tree, "policies/*/*.rego")
	if err != nil {
		return nil, err
	}
	var sources []eval.Source
	for _, name := range names {
		if eval.IsModule(name) || slices.Contains(folders, path.Dir(name)) {
			text, err := fs.ReadFile(tree, name)
			if err != nil {
				return nil, err
			}
			sources = append(sources, eval.Source{Name: name, Text: string(text)})
		}
	}
	return compile(sources)
}

func (s selection) from(p *program) (mutants []mutant, err error) {
	mutable := func(file string) bool {
		return p.parsed[file] != nil && eval.IsModule(file) && slices.Contains(folders, path.Dir(file))
	}
	files := s.files
	if files == nil {
		files = slices.DeleteFunc(slices.Sorted(maps.Keys(p.parsed)), func(file string) bool { return !mutable(file) })
	}
	for _, file := range files {
		if !mutable(file) {
			return nil, fmt.Errorf("%s is no module in %s", file, strings.Join(folders, ", "))
		}
		for _, rule := range p.parsed[file].Rules {
			mutants = append(mutants, slices.DeleteFunc(mutantsOf(p.text[file], rule), func(m mutant) bool { return !s.has(m) })...)
		}
	}
	if len(mutants) == 0 {
		return nil, fmt.Errorf("no mutant to try in %d modules; run this from the top of the source tree", len(files))
	}
	return mutants, nil
}

func summarize(byFolder map[string]tally, out io.Writer) (total tally, err error) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name string, t tally) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%.1f%%\t%d\n", name, t.mutants(), t.byTest, t.byIndex, t.survived, t.percent(), t.invalid)
	}
	fmt.Fprintln(table, "\nfolder\tmutants\tby a Rego test\tby the index check\tsurvived\tcaught\tdo not compile")
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		t := byFolder[folder]
		row(folder, t)
		total = tally{total.byTest + t.byTest, total.byIndex + t.byIndex, total.survived + t.survived, total.invalid + t.invalid}
	}
	row("all", total)
	return total, table.Flush()
}
