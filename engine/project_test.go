package engine_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"baton/engine"
	"baton/engine/workspace"
)

// loaded names the modules that are not built in.
func loaded(e *engine.Engine) (names []string) {
	for _, m := range e.Modules() {
		if m.Source != "builtin" {
			names = append(names, m.Source+" "+strings.TrimPrefix(m.Name, ".claude/"))
		}
	}
	return names
}

func TestWhichPresetIsActive(t *testing.T) {
	const active, plan = ".claude/active-policy.json", ".claude/team-context/plan.json"
	for _, c := range []struct {
		files files
		want  string
	}{
		{nil, "[standard_dev false []]"},
		{files{plan: `{"risk_level": "HIGH"}`}, "[regulated true []]"},
		{files{active: `{"preset": "security"}`, plan: "{"}, "[security false []]"},
		{files{active: "{", plan: `{"risk_level": "HIGH"}`}, "[standard_dev false [{preset .claude/active-policy.json…}]]"},
		{files{active: `{"preset": "typo"}`}, `[standard_dev false [{preset …unknown preset "typo"…}]]`},
	} {
		p := newProject(t, c.files)
		e := p.load()
		p.want([]any{e.Preset(), e.FailsClosed(), e.Problems()}, c.want)
	}
}

func TestUnderAnotherPreset(t *testing.T) {
	p := newProject(t, files{".claude/active-policy.json": `{"preset": "security"}`})
	e, err := p.load().Under(t.Context(), "regulated")
	must(t, err)
	p.want(e.Preset(), "regulated")
}

func TestEachBrokenFileIsAProblem(t *testing.T) {
	p := newProject(t, files{
		".claude/baton.json": "{", ".claude/integrity.json": "{", ".claude/team-context/duties.json": "{", ".claude/packs": "a file",
		".claude/policies/a.JSON": "{", ".claude/policies/.hidden.json": "{", ".claude/policies/notes.txt": "{",
		".claude/policies/gone.rego": "-> nowhere", ".claude/policies/.hidden.rego": "{",
	})
	p.MissingPacks = func(*workspace.Files, *workspace.Workspace) ([]string, error) {
		return []string{"pci"}, errors.Join(errors.New("one"), errors.New("two"))
	}
	p.want(p.load().Problems(), "[{config …baton.json…} {integrity …} {run …duties.json…} {preset …a.JSON…} {project …gone.rego…} "+
		"{project …packs…} {config one} {config two} {pack:pci …not installed…}]")
}

func TestModulesAreFoundToALimitedDepth(t *testing.T) {
	deep := ".claude/policies/" + strings.Repeat("d/", 8)
	p := newProject(t, files{deep + "a.rego": finds("a"), deep + "d/b.rego": finds("b")})
	e := p.load()
	p.want(loaded(e), "[project …/a.rego]")
	p.want(e.Problems(), "[{project …nested too deeply}]")

	p = newProject(t, files{".claude/policies": "a file"})
	p.want(p.load().Problems(), "[{project …policies…}]")
}

func TestTheProjectsSoundModulesOutliveItsBrokenOnes(t *testing.T) {
	p := newProject(t, files{
		".claude/policies/a.rego": finds("a", "1") + "findings contains 2\n",
		".claude/policies/b.rego": "package b\n\nfindings contains unsafe",
		".claude/policies/c.rego": "package",
	})
	e := p.load()
	p.want(e.Problems(), "[{project …c.rego:1…} {project …b.rego:3…}]")
	found, problems := e.Collect(t.Context(), "findings", nil)
	p.want([]any{len(found), problems}, "[2 []]")
}

func TestWhatIsBrokenIsNotLoaded(t *testing.T) {
	p := newProject(t, files{".claude/policies/a.rego": "package", ".claude/policies/b.json": "{"})
	e := p.load()
	var presets []string
	must(t, e.Query(t.Context(), "data.baton.presets.names", nil, &presets))
	p.want([]any{loaded(e), presets}, "[[] [… security]]")
}

func TestAPresetThatCannotBeReadIsOneProblem(t *testing.T) {
	p := newProject(t, files{".claude/policies/gone.json": "-> nowhere"})
	p.want(p.load().Problems(), "[{preset …gone.json…no such file…}]")
}

func TestTheProjectsRulesMayUseTheLibrary(t *testing.T) {
	p := newProject(t, files{".claude/policies/a.rego": "package a\nimport data.baton.lib\nfindings contains lib.finding(input.rule, input.why)"})
	p.want(p.load().Problems(), "[]")
}

func TestAModuleWithNoEffectIsAProblem(t *testing.T) {
	for text, want := range map[string]string{
		"package a\nfinding contains 1":   `[{project …a.rego: no module here defines "findings"…}]`,
		"package a\nforesight contains 1": "[]",
		"package":                         "[{project …a.rego:1: unexpected…}]",
	} {
		p := newProject(t, files{".claude/policies/a.rego": text})
		p.want(p.load().Problems(), want)
	}
}

func TestAPackStandsOrFallsWhole(t *testing.T) {
	p := newProject(t, files{
		".claude/packs/good/a.rego": finds("packs.good"), ".claude/packs/data/a.json": "{}", ".claude/packs/empty/a.rego": "package packs.empty",
		".claude/packs/json/a.rego": finds("packs.json"), ".claude/packs/json/b.json": "{",
		".claude/packs/stray/a.rego": finds("packs.stray"), ".claude/packs/stray/b.rego": finds("baton.guard"),
		".claude/packs/unsigned/a.rego": finds("packs.unsigned"), ".claude/packs/.staged/a.rego": "{", ".claude/packs/notes": "",
		"../draft/a.rego": finds("packs.draft"),
	})
	var vetted []string
	p.Packs = []string{p.home + "/draft"}
	p.VetPack = func(_ *workspace.Files, _ *workspace.Workspace, name string) error {
		if vetted = append(vetted, name); name == "unsigned" {
			return errors.New("no signature")
		}
		return nil
	}
	e := p.load()
	p.want(vetted, "[data empty good stray unsigned]")
	p.want(loaded(e), "[pack:draft ~/draft/a.rego pack:empty packs/empty/a.rego pack:good packs/good/a.rego]")
	p.want(e.Problems(), "[{pack:json …b.json…} {pack:unsigned no signature} {pack:stray …outside this pack's root…}]")
	var presets []string
	must(t, e.Query(t.Context(), "data.baton.presets.names", nil, &presets))
	p.want(presets, "[… security pack:data pack:draft pack:empty pack:good pack:stray]")
}

func TestRegoThatIsLeftOutIsAProblem(t *testing.T) {
	p := newProject(t, files{".claude/policies/a.rego": finds("a"), ".claude/packs/data/a.json": "{}"})
	p.LeaveOutRego = "it is slow"
	e := p.load()
	p.want([]any{loaded(e), e.Problems()}, "[[] [{project the Rego of project was left out: it is slow}]]")
}

func TestAChangedFileIsNotTrusted(t *testing.T) {
	p := newProject(t, files{".claude/baton.json": `{"rules": {"a": "off"}}`, ".claude/policies/a.rego": finds("a")})
	p.seal()
	sealed := p.load()
	p.put(files{".claude/policies/a.rego": finds("changed")})
	e := p.load()
	p.want([]any{loaded(sealed), sealed.Drift(), sealed.Fresh()}, "[[project policies/a.rego] [] false]")
	p.want([]any{loaded(e), e.Drift(), e.Fresh()}, "[[] [.claude/policies/a.rego] true]")
	p.want(e.Describe(t.Context(), shell("")).Traits, "[drift]")
	if unknown, err := e.UnknownRules(t.Context()); unknown != nil || err != nil {
		t.Errorf("the configuration still counts: %q, %v", unknown, err)
	}
}

func TestDigests(t *testing.T) {
	p := newProject(t, nil)
	bare := p.load()
	p.put(files{".claude/baton.json": `{"mode": "observe"}`})
	configured := p.load()
	p.put(files{".claude/policies/a.rego": finds("a")})
	if configured.RegoDigest() != bare.RegoDigest() || configured.Digest() == bare.Digest() || p.load().RegoDigest() == bare.RegoDigest() {
		t.Error("configuration must move the policy's digest alone, and a module the Rego's")
	}
}

func TestQuery(t *testing.T) {
	p := newProject(t, files{".claude/policies/a.rego": finds("a")})
	e := p.load()
	p.want(e.Query(t.Context(), "data.baton.none", nil, new(any)), "data.baton.none has no value for this input")
	p.want(e.Query(t.Context(), "unsafe", nil, new(any)), "the query …")
	p.want(e.Query(t.Context(), "data.baton.presets.names", func() {}, new(any)), "preparing the policy's input…")
	_, problems := e.Collect(t.Context(), "findings", func() {})
	p.want(problems, "[{builtin preparing the policy's input…}]")
}

func TestClock(t *testing.T) {
	p := newProject(t, nil)
	p.Now = func() time.Time { return time.Unix(1, 0) }
	p.want(p.load().Now().Unix(), "1")
}

func TestDoubts(t *testing.T) {
	p := newProject(t, files{".claude/policies/a.rego": finds("a", "input.clinet")})
	if doubts := p.load().Doubts(); len(doubts) != 1 || !strings.Contains(doubts[0].Message, "input.clinet") {
		t.Errorf("got %v", doubts)
	}
}

func TestATrialLeavesOutAPack(t *testing.T) {
	p := newProject(t, files{
		".claude/packs/a/a.rego": finds("packs.a"), ".claude/packs/b/b.rego": finds("packs.b"), ".claude/active-policy.json": `{"preset": "pack:a"}`,
	})
	e, problems, err := engine.LoadTrial(t.Context(), p.Options, engine.Trial{Without: "a"})
	must(t, err)
	p.want([]any{loaded(e), problems, e.Describe(t.Context(), shell("")).Project.Presets}, "[[pack:b packs/b/b.rego] [] [standard_dev]]")
}

func TestATrialStacksAPreset(t *testing.T) {
	for onTop, want := range map[string]string{
		"regulated": "[[regulated security standard_dev] [{config …}] []]",
		"":          "[[security standard_dev] [{config …}] []]",
		"typo":      `[[security standard_dev] [{config …} {preset …"typo"…}] []]`,
	} {
		p := newProject(t, files{".claude/active-policy.json": `{"preset": "security"}`, ".claude/baton.json": "{"})
		e, problems, err := engine.LoadTrial(t.Context(), p.Options, engine.Trial{OnTop: onTop})
		must(t, err)
		p.want([]any{e.Describe(t.Context(), shell("")).Project.Presets, problems, e.Problems()}, want)
	}
}

func TestATrialOfAChangedPackSaysSo(t *testing.T) {
	p := newProject(t, files{".claude/packs/a/a.rego": finds("packs.a"), ".claude/active-policy.json": `{"preset": "typo"}`})
	p.seal()
	p.put(files{".claude/packs/a/a.rego": finds("packs.a", "1")})
	p.Packs = []string{p.Dir + "/.claude/packs/a", p.home + "/other"}
	e, problems, err := engine.LoadTrial(t.Context(), p.Options, engine.Trial{})
	must(t, err)
	p.want([]any{problems, e.Drift()}, `[[{preset …"typo"…} {pack:a …differs from the integrity manifest…}] []]`)
}
