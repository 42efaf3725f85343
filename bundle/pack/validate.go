package pack

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"baton/engine/eval"
	"baton/engine/text"
)

// The values that a pack's JSON files may hold. The policies give them meaning, and a test holds these to theirs.
var (
	defaultTier = "HIGH"
	tiers       = []string{"LOW", "MEDIUM", "HIGH", "CRITICAL"}
	categories  = []string{"regulated", "pii", "security", "infrastructure", "database"}
	ruleTypes   = []string{"path_block", "path_allow", "tool_restrict", "require_agent", "require_gate"}
)

// Validate returns every defect of the pack, by file and line.
func (p *Pack) Validate() []Defect {
	defects := slices.Concat(p.checkFiles(), p.checkNames(), p.checkEntryPoints())
	if sources := p.sources(isRego); len(sources) > 0 {
		defects = append(defects, defectsOf(p.Name, eval.CheckPack(p.Name, sources))...)
	}
	slices.SortStableFunc(defects, func(a, b Defect) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(defects)
}

// loadable is Validate without the strict compile, which a later release may
// tighten: what was sound when it was published stays fit to install.
func (p *Pack) loadable() []Defect {
	modules, err := eval.Parse(p.sources(eval.IsModule)...)
	if err == nil {
		err = eval.Confined(modules, eval.PackRoot(p.Name))
	}
	if err == nil {
		_, err = eval.Compile(modules, eval.Value{})
	}
	return append(p.checkFiles(), defectsOf(p.Name, err)...)
}

func (p *Pack) sources(wanted func(name string) bool) (sources []eval.Source) {
	for _, name := range p.files.names() {
		if wanted(name) {
			sources = append(sources, eval.Source{Name: p.Name + "/" + name, Text: string(p.files[name].data)})
		}
	}
	return sources
}

// checkFiles makes agent-baton's seven checks. A pack with Rego needs no policy.json or signals.json.
func (p *Pack) checkFiles() []Defect {
	_, defects := checkInfo(p.Name, p.files)
	if _, ok := p.files["rubric.md"]; !ok {
		defects = append(defects, missingFile(p.Name, "rubric.md"))
	}
	for _, name := range []string{"policy.json", "signals.json"} {
		if _, ok := p.files.named(name); !ok && len(p.sources(eval.IsModule)) == 0 {
			defects = append(defects, missingFile(p.Name, name))
		}
	}
	checks := map[string]func(*document){
		"pack.json": p.checkManifest, "policy.json": p.checkPolicy, "signals.json": checkSignals,
		"gates.json": checkItems("gates", "command"), "evidence.json": checkItems("required_artifacts"), casesFile: checkCases,
	}
	for _, name := range p.files.names() {
		if check, ok := checks[strings.ToLower(name)]; ok {
			defects = append(defects, inspect(p.Name, p.files, name, check)...)
		} else if !strings.Contains(name, "/") && strings.EqualFold(path.Ext(name), ".json") {
			defects = append(defects, inspect(p.Name, p.files, name, func(*document) {})...) // the engine reads it too
		}
	}
	return slices.Compact(append(defects, p.checkRubric()...))
}

// checkNames finds a file that nothing would read because of a slip in its name, as in gate.json or guard.rego.txt.
func (p *Pack) checkNames() (defects []Defect) {
	absent := slices.DeleteFunc([]string{"policy.json", "signals.json", "gates.json", "evidence.json", casesFile}, func(name string) bool {
		_, ok := p.files.named(name)
		return ok
	})
	for _, name := range []string{"pack.json", "rubric.md"} {
		if _, ok := p.files[name]; !ok {
			absent = append(absent, name)
		}
	}
	for _, name := range p.files.names() {
		meant := text.Misnamed(name, absent)
		if inner := strings.TrimSuffix(name, ".txt"); inner != name && isRego(inner) {
			meant = inner
		}
		if meant != "" {
			defects = append(defects, Defect{File: p.Name + "/" + name, Message: "baton does not read a file of this name; call it " + meant})
		}
	}
	return defects
}

func (p *Pack) checkManifest(d *document) {
	d.oneOf(d.root, "risk_level", tiers...)
	checkRules(d)
	if _, both := p.files.named("policy.json"); both && d.root.Get("rules").Exists() {
		d.faultf(d.root.Get("rules"), `"rules" is not read here, because the pack has a policy.json; keep them in one file`)
	}
}

func (p *Pack) checkPolicy(d *document) {
	if name, want := d.required(d.root, "name"), "pack:"+p.Name; name != "" && name != want {
		d.faultf(d.root.Get("name"), `"name" is %q, but must be %q`, name, want)
	}
	checkRules(d)
}

func checkRules(d *document) {
	for _, rule := range d.objects("rules") {
		d.required(rule, "pattern")
		for _, key := range []string{"name", "description", "scope", "rule_type", "severity"} {
			d.optional(rule, key)
		}
		d.oneOf(rule, "rule_type", ruleTypes...)
		d.oneOf(rule, "severity", "block", "warn")
	}
}

func checkSignals(d *document) {
	d.required(d.root, "preset_name")
	d.words(d.root.Get("path_patterns"), "path_patterns")
	keywords := d.root.Get("keywords")
	if !keywords.IsObject() {
		if keywords.Type != gjson.Null {
			d.faultf(keywords, `"keywords" must be an object of lists, under %s`, strings.Join(categories, ", "))
		}
		return
	}
	keywords.ForEach(func(category, words gjson.Result) bool {
		if !slices.Contains(categories, strings.ToLower(category.Str)) && !strings.HasPrefix(category.Str, "_") {
			d.faultf(words, "the keyword category %q is not one of %s", category.Str, strings.Join(categories, ", "))
		} else if !strings.HasPrefix(category.Str, "_") {
			d.words(words, category.Str)
		}
		return true
	})
}

// checkItems checks a list whose items each have an id of their own, a description, and more keys.
func checkItems(list string, more ...string) func(*document) {
	return func(d *document) {
		seen := map[string]bool{}
		for _, item := range d.objects(list) {
			id := d.required(item, "id")
			if id != "" && seen[id] {
				d.faultf(item.Get("id"), "the id %q is used twice", id)
			}
			seen[id] = true
			for _, key := range append([]string{"description"}, more...) {
				d.required(item, key)
			}
		}
	}
}

func (p *Pack) checkRubric() (defects []Defect) {
	rubric, ok := p.files["rubric.md"]
	if ok && !regexp.MustCompile(`(?m)(^|\r)## `).Match(rubric.data) {
		defects = append(defects, Defect{File: p.Name + "/rubric.md", Line: 1, Message: `it needs a heading: a line that starts with "## "`})
	}
	if ok && !regexp.MustCompile(`[-*+] \[ \]`).Match(rubric.data) {
		defects = append(defects, Defect{File: p.Name + "/rubric.md", Line: 1, Message: `it needs a checkbox: "- [ ]"`})
	}
	return defects
}
