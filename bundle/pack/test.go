package pack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"baton/engine"
	"baton/engine/action"
	"baton/engine/eval"
	"baton/engine/workspace"
)

const casesFile = "cases.json"

// Report is the outcome of a pack's tests.
type Report struct {
	Name string `json:"name"`
	// Defects keep the tests from running.
	Defects []Defect `json:"defects"`
	// Warnings name what is probably not meant. They fail nothing.
	Warnings []Defect          `json:"warnings"`
	Tests    []eval.TestResult `json:"tests"`
	Cases    []eval.TestResult `json:"cases"`
	// Coverage is absent for a pack with no Rego.
	Coverage *eval.Coverage `json:"coverage,omitempty"`
}

func newReport(name string) Report {
	return Report{Name: name, Defects: []Defect{}, Warnings: []Defect{}, Tests: []eval.TestResult{}, Cases: []eval.TestResult{}}
}

// Failures returns the tests and cases that failed.
func (r Report) Failures() []eval.TestResult {
	return slices.DeleteFunc(slices.Concat(r.Tests, r.Cases), func(t eval.TestResult) bool { return t.Status != "fail" })
}

// Err says why the pack did not pass, a line for each cause.
func (r Report) Err() error {
	defects := slices.Clone(r.Defects)
	for _, t := range r.Failures() {
		defects = append(defects, Defect{File: t.File, Line: t.Line, Message: strings.TrimSuffix(t.Name+" failed: "+t.Detail, ": ")})
	}
	return join(defects)
}

// Test validates the pack, then runs its cases and its Rego tests. Both count towards coverage.
func (p *Pack) Test(ctx context.Context) (report Report, err error) {
	report = newReport(p.Name)
	if report.Defects = append(report.Defects, p.Validate()...); len(report.Defects) > 0 {
		return report, nil
	}
	report.Warnings = append(append(report.Warnings, p.Doubts()...), p.leftovers()...)
	suite := eval.Suite{Sources: p.sources(isRego)}
	var cases []testCase
	inspect(p.Name, p.files, casesFile, func(d *document) { cases = readCases(d) })
	if len(cases) > 0 {
		suite.Calls, err = p.runCases(ctx, cases, &report)
	}
	if err == nil && len(suite.Sources) > 0 {
		report.Coverage = new(eval.Coverage)
		report.Tests, *report.Coverage, err = eval.RunTests(ctx, suite)
	}
	return report, err
}

// A testCase is a real call, and what the pack must make of it.
type testCase struct {
	line                          int
	command, write, content, read string
	expect, rule, preset, agent   string
	// files lie at the project's root while the case is decided.
	files tree
}

func checkCases(d *document) { readCases(d) }

func readCases(d *document) (cases []testCase) {
	if !d.root.Get("cases").Exists() {
		d.faultf(d.root, `the required key "cases" is missing`)
	}
	for _, item := range d.objects("cases") {
		c := testCase{line: d.line(item), expect: strings.ToLower(d.required(item, "expect"))}
		fields := map[string]*string{
			"command": &c.command, "write": &c.write, "content": &c.content, "read": &c.read,
			"rule": &c.rule, "preset": &c.preset, "agent": &c.agent,
		}
		for key := range item.Map() {
			if field, ok := fields[key]; ok {
				*field = d.optional(item, key)
			} else if key == "files" {
				c.files = readCaseFiles(d, item.Get(key))
			} else if key != "expect" && !strings.HasPrefix(key, "_") {
				d.faultf(item, "a case has no key %q", key)
			}
		}
		d.oneOf(item, "expect", "deny", "ask", "warn", "neutral")
		if given := slices.DeleteFunc([]string{c.command, c.write, c.read}, func(s string) bool { return s == "" }); len(given) != 1 {
			d.faultf(item, `a case needs exactly one of "command", "write" and "read"`)
		}
		cases = append(cases, c)
	}
	return cases
}

// readCaseFiles takes plain names only, so that a case can make neither a repository nor a policy.
func readCaseFiles(d *document, value gjson.Result) tree {
	files := tree{}
	if !value.IsObject() {
		d.faultf(value, `"files" must be an object, like {"run.sh": "ls"}`)
		return nil
	}
	for name, content := range value.Map() {
		if !regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name) || content.Type != gjson.String {
			d.faultf(value, `%q in "files" must be a plain name, with no folder or leading dot, and hold text in quotes`, name)
		}
		files[name] = file{data: []byte(content.Str)}
	}
	return files
}

func (c testCase) call(dir string) (name string, call engine.Call) {
	if c.command != "" {
		return c.command, engine.Shell(c.command, dir)
	}
	tool, file := action.Tool{Kind: action.KindRead, Name: "Read"}, action.File{Op: action.Read, Path: c.read}
	input := map[string]string{"file_path": cmp.Or(c.read, c.write)}
	if c.write != "" {
		tool, file = action.Tool{Kind: action.KindWrite, Name: "Write"}, action.File{Op: action.Write, Path: c.write, Content: c.content}
		input["content"] = c.content
	}
	tool.Input, _ = json.Marshal(input) // strings always encode
	return tool.Name + " " + file.Path, engine.Call{Tool: tool, Dir: dir, Files: []action.File{file}}
}

// runCases decides each case in an empty project that has this pack alone, so
// that the outcome is the same on every machine. Nothing of a case is run.
// It adds to the report, and returns the input of each call.
func (p *Pack) runCases(ctx context.Context, cases []testCase, report *Report) (inputs []eval.Value, err error) {
	scratch, err := os.MkdirTemp("", "baton-cases-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	ws := &workspace.Workspace{Root: filepath.Join(scratch, "repo")}
	if err := p.files.write(Dir(ws, p.Name)); err != nil {
		return nil, err
	}
	engines := map[string]*engine.Engine{}
	for _, c := range cases {
		if engines[c.preset] == nil {
			options := engine.Options{Dir: ws.Root, Env: map[string]string{"HOME": filepath.Join(scratch, "home")}, Preset: c.preset}
			if engines[c.preset], err = engine.Load(ctx, options); err != nil {
				return nil, err
			}
		}
		name, call := c.call(ws.Root)
		if err := c.files.write(ws.Root); err != nil {
			return nil, err
		}
		checked, err := engines[c.preset].Check(ctx, engine.Request{Call: call, Client: "claude", Actor: engine.Actor{Agent: c.agent}})
		for name := range c.files {
			err = errors.Join(err, os.RemoveAll(filepath.Join(ws.Root, name)))
		}
		if err != nil {
			return nil, fmt.Errorf("%s/%s:%d: %w", p.Name, casesFile, c.line, err)
		}
		result := eval.TestResult{Name: name, File: p.Name + "/" + casesFile, Line: c.line, Status: "pass"}
		input := eval.PlainValueOf(&checked.Input)
		if result.Detail = c.judge(p.Name, checked.Decision); result.Detail != "" {
			result.Status, result.Detail = "fail", result.Detail+p.clues(ctx, c, input)
		}
		report.Cases, inputs = append(report.Cases, result), append(inputs, input)
		for _, message := range unexplained(p.Name, checked.Decision) {
			if !slices.ContainsFunc(report.Warnings, func(d Defect) bool { return d.Message == message }) {
				report.Warnings = append(report.Warnings, Defect{File: result.File, Line: c.line, Message: message})
			}
		}
	}
	return inputs, nil
}

// maxStops is how many rules a failed case names.
const maxStops = 3

// clues returns more lines for a failed case that expects a finding: where the nearest rules stopped, and how to see their input.
func (p *Pack) clues(ctx context.Context, c testCase, input eval.Value) string {
	if c.expect == string(engine.Neutral) {
		return ""
	}
	var lines strings.Builder
	stops := eval.Stops(ctx, p.sources(eval.IsModule), input, c.rule)
	for _, stop := range stops[:min(len(stops), maxStops)] {
		lines.WriteString("\na rule stopped at " + stop)
	}
	if c.command != "" {
		lines.WriteString("\nbaton input 'COMMAND' shows what the rules get; a case has no files but those under its \"files\"")
	}
	return lines.String()
}

// unexplained names the findings of the pack's Rego that would leave an agent guessing.
func unexplained(pack string, decision engine.Decision) (messages []string) {
	for _, f := range decision.Findings {
		if f.Source == "pack:"+pack && strings.TrimSpace(f.Reason) == "" {
			messages = append(messages, fmt.Sprintf(`the finding of %s has no "reason", so the agent is not told what is wrong`, f.Rule))
		}
		if f.Source == "pack:"+pack && strings.TrimSpace(f.Instead) == "" {
			messages = append(messages, fmt.Sprintf(`the finding of %s has no "instead", so the agent is not told what to do`, f.Rule))
		}
		if f.Source == "pack:"+pack && f.Part == "" && f.Path == "" {
			messages = append(messages, fmt.Sprintf(`the finding of %s has no "part" or "path", so it does not say which command or file is at fault`, f.Rule))
		}
	}
	return messages
}

// judge says how the pack's own findings differ from what the case expects.
// The built-in rules do not count: they change between releases, and would
// hide a rule of the pack's that never fires.
func (c testCase) judge(pack string, decision engine.Decision) string {
	if len(decision.Problems) > 0 {
		return decision.Problems[0].Message
	}
	got, rules := engine.Neutral, []string{}
	for _, f := range slices.Backward(decision.Findings) {
		if f.Source == "pack:"+pack || strings.HasPrefix(f.Rule, "presets.pack:"+pack+".") {
			got, rules = f.Action, append(rules, f.Rule)
		}
	}
	if string(got) == c.expect && (c.rule == "" || slices.Contains(rules, c.rule)) {
		return ""
	}
	by := func(rules ...string) string {
		if list := strings.Join(rules, ", "); list != "" {
			return " by " + list
		}
		return ""
	}
	return fmt.Sprintf("expected %s%s, but this pack's rules give %s%s", c.expect, by(c.rule), got, by(rules...))
}
