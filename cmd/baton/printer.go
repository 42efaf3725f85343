package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"baton/engine/text"
	"baton/engine/workspace"
)

// printer writes results to stdout, as text or JSON, and remarks to stderr.
type printer struct {
	stdout, stderr io.Writer
	json, colour   bool
	// terminal reports whether a person is watching stderr, and watched whether one is watching stdout.
	terminal, watched bool
	// printed is set once stdout has had a result.
	printed bool
}

func newPrinter(stdout, stderr *os.File, env workspace.Env) *printer {
	p := &printer{stdout: stdout, stderr: stderr, terminal: term.IsTerminal(int(stderr.Fd())), watched: term.IsTerminal(int(stdout.Fd()))}
	p.colour = p.watched && env["NO_COLOR"] == "" && env["TERM"] != "dumb"
	return p
}

// Print writes result as JSON under --json, and otherwise what render draws.
func (p *printer) Print(result any, render func(*page)) error {
	if p.json {
		return p.PrintJSON(result)
	}
	p.printed = true
	pg := &page{colour: p.colour}
	render(pg)
	_, err := pg.buf.WriteTo(p.stdout)
	return err
}

// PrintJSON writes a result that is JSON with or without --json.
func (p *printer) PrintJSON(result any) error {
	p.printed = true
	return writeJSON(p.stdout, result)
}

// Notef writes one line to stderr.
func (p *printer) Notef(format string, args ...any) {
	_, _ = fmt.Fprintf(p.stderr, "baton: %s\n", text.Safe(fmt.Sprintf(format, args...)))
}

// Warnf writes a warning to stderr.
func (p *printer) Warnf(format string, args ...any) { p.Notef("warning: "+format, args...) }

// Tipf writes a hint that is only for a person at a terminal.
func (p *printer) Tipf(format string, args ...any) {
	if p.terminal && p.watched && !p.json {
		p.Notef("hint: "+format, args...)
	}
}

// page is text for a terminal. Whatever is drawn on it stays text: control
// characters in values are spelled out.
type page struct {
	buf    bytes.Buffer
	colour bool
}

// styled is a value for Linef to draw in a colour.
type styled struct{ code, text string }

func bold(s string) styled   { return styled{"1", s} }
func dim(s string) styled    { return styled{"2", s} }
func red(s string) styled    { return styled{"31", s} }
func green(s string) styled  { return styled{"32", s} }
func yellow(s string) styled { return styled{"33", s} }

// String returns the text with no colour.
func (s styled) String() string { return s.text }

// drawn formats one argument of Linef.
type drawn struct {
	value  any
	colour bool
}

func (d drawn) Format(f fmt.State, verb rune) {
	out := text.Line(fmt.Sprintf(fmt.FormatString(f, verb), d.value))
	if s, ok := d.value.(styled); ok && d.colour {
		out = "\x1b[" + s.code + "m" + out + "\x1b[0m"
	}
	_, _ = io.WriteString(f, out)
}

// Linef draws one line. No argument can break out of it.
func (p *page) Linef(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = drawn{arg, p.colour}
	}
	p.buf.WriteString(strings.TrimRight(fmt.Sprintf(format, safe...), " ") + "\n")
}

// Block draws text of several lines.
func (p *page) Block(s string) { p.buf.WriteString(strings.TrimSuffix(text.Safe(s), "\n") + "\n") }

// Table draws rows in aligned columns, each row after indent.
func (p *page) Table(indent string, rows [][]string) {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = text.Line(cell)
		}
		_, _ = fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush()
	for line := range strings.Lines(table.String()) {
		p.buf.WriteString(indent + strings.TrimRight(line, " \n") + "\n")
	}
}
