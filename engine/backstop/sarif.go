package backstop

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"baton/engine"
	"baton/engine/release"
)

// SARIF is a report as a SARIF 2.1.0 log.
type SARIF struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Results []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

// plainText keeps s from being read as a placeholder, "{0}", or as a link, "[text](target)".
func plainText(s string) sarifText {
	if strings.Contains(s, "](") {
		s = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(s)
	}
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}").Replace(s)}
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifResult struct {
	RuleID    string          `json:"ruleId"`
	RuleIndex int             `json:"ruleIndex"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

var sarifLevels = map[Level]string{Error: "error", Review: "note", Warning: "warning"}

// SARIF returns the report for code scanning, with the words of the rules that
// it names. prefix is the project's folder in the repository, where paths start.
func (r Report) SARIF(rules []engine.Rule, prefix string) SARIF {
	run := sarifRun{Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "baton", release.Current().Version, []sarifRule{}
	for _, f := range r.Findings {
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Rule })
		if index < 0 {
			index, driver.Rules = len(driver.Rules), append(driver.Rules, describe(f, rules))
		}
		// GitHub refuses a result with no file or no line.
		var place sarifLocation
		place.Physical.Artifact.URI = (&url.URL{Path: prefix + cmp.Or(f.Path, ".claude")}).String()
		place.Physical.Region.StartLine = max(f.Line, 1)
		run.Results = append(run.Results, sarifResult{
			RuleID: f.Rule, RuleIndex: index, Level: sarifLevels[f.Level],
			Message: plainText(strings.TrimSpace(f.Reason + " " + f.Instead)), Locations: []sarifLocation{place},
		})
	}
	return SARIF{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func describe(f Finding, rules []engine.Rule) sarifRule {
	var rule engine.Rule
	if i := slices.IndexFunc(rules, func(rule engine.Rule) bool { return rule.ID == f.Rule }); i >= 0 {
		rule = rules[i]
	}
	title := cmp.Or(rule.Title, f.Rule)
	full := cmp.Or(rule.Description, title)
	return sarifRule{ID: f.Rule, Short: plainText(title), Full: plainText(full), Help: plainText(cmp.Or(f.Instead, full))}
}
