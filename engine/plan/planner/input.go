package planner

import (
	"encoding/json"

	"baton/engine/plan"
	"baton/engine/plan/repo"
	"baton/engine/risk"
)

// input is what every stage is asked with: the request, the facts, and the
// results of the stages before it. Its schema is policies/schemas/plan.
type input struct {
	Request        request         `json:"request"`
	Repository     *repo.Facts     `json:"repository,omitempty"`
	History        []plan.Run      `json:"history,omitempty"`
	Prices         []priceFile     `json:"prices,omitempty"`
	Classification *classification `json:"classification,omitempty"`
	Roster         *roster         `json:"roster,omitempty"`
	Classified     *risk.Result    `json:"classified,omitempty"`
	Risk           *assessment     `json:"risk,omitempty"`
	Rules          []addedRule     `json:"rules,omitempty"`
	Phases         []draftPhase    `json:"phases,omitempty"`
	// Plan is the one that is imported, edited or checked; from validation on, the finished one.
	Plan *plan.Plan `json:"plan,omitempty"`
}

// The ways in which a plan comes to the stages.
const (
	modeNew    = "new"
	modeImport = "import"
	modeEdit   = "edit"
	modeCheck  = "check"
)

type request struct {
	Mode string `json:"mode"`
	Task string `json:"task"`
	Date string `json:"date"`
	// Type and Complexity are what the user chose or the plan declares; empty to let the words decide.
	Type         string `json:"type"`
	Complexity   string `json:"complexity"`
	DeclaredRisk string `json:"declared_risk"`
	// Chosen holds the values that the user typed, which must be known ones.
	Chosen         choices    `json:"chosen"`
	Agents         []string   `json:"agents,omitempty"`
	Model          string     `json:"model"`
	GateScope      string     `json:"gate_scope"`
	Knowledge      []string   `json:"knowledge,omitempty"`
	KnowledgePacks []string   `json:"knowledge_packs,omitempty"`
	AddedPhases    []NewPhase `json:"added_phases,omitempty"`
	// Legacy is set for a file in agent-baton's format.
	Legacy bool `json:"legacy"`
	// Switches names the BATON_ variables that are on.
	Switches []string `json:"switches"`
}

type choices struct {
	Type       string   `json:"type"`
	Complexity string   `json:"complexity"`
	Risk       string   `json:"risk"`
	Agents     []string `json:"agents,omitempty"`
}

type priceFile struct {
	Path  string                     `json:"path"`
	Table map[string]json.RawMessage `json:"table"`
}

// addedRule is a member of a pack's or the project's set foresight, as it was written.
type addedRule struct {
	Source string          `json:"source"`
	Value  json.RawMessage `json:"value"`
}

// ruleInput is what a pack's or the project's set foresight is asked with.
type ruleInput struct {
	Task  string   `json:"task"`
	Files []string `json:"files"`
	Type  string   `json:"task_type"`
	Risk  string   `json:"risk_level"`
}

type classification struct {
	TaskID           string    `json:"task_id"`
	Type             string    `json:"task_type"`
	TypeReason       string    `json:"type_reason"`
	Complexity       string    `json:"complexity"`
	ComplexityReason string    `json:"complexity_reason"`
	Confidence       string    `json:"confidence"`
	Vague            bool      `json:"vague"`
	Projects         []project `json:"projects"`
	Targets          []project `json:"targets"`
	Parts            []part    `json:"parts"`
	Notes            []string  `json:"notes"`
}

type project struct {
	Name      string            `json:"name"`
	Family    string            `json:"family"`
	Framework string            `json:"framework"`
	Dir       string            `json:"dir"`
	Tests     []string          `json:"tests"`
	Commands  map[string]string `json:"commands"`
}

// A part is one thing that the task asks for. The roster gives it an agent.
type part struct {
	Text  string   `json:"text"`
	Type  string   `json:"type"`
	Files []string `json:"files"`
	Agent string   `json:"agent,omitempty"`
}

type roster struct {
	Work    []part   `json:"work"`
	Others  []string `json:"others"`
	Routing []string `json:"routing"`
	History []string `json:"history"`
}

type assessment struct {
	Level  string `json:"level"`
	Preset string `json:"preset"`
	Reason string `json:"reason"`
	High   bool   `json:"high"`
	// Raised and Lowered compare Level with the plan's before this request, which From is never below.
	Raised  bool   `json:"raised"`
	Lowered bool   `json:"lowered"`
	From    string `json:"from"`
	// Overridden is set while Level is below the classifier's.
	Overridden bool          `json:"overridden"`
	Packs      []string      `json:"packs"`
	Required   []requirement `json:"required"`
	Advised    []string      `json:"advised"`
	Gates      []presetGate  `json:"gates"`
}

type requirement struct {
	Agent string `json:"agent"`
	By    string `json:"by"`
}

type presetGate struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Source      string `json:"source"`
}

// draftPhase is a phase between decomposition and numbering.
type draftPhase struct {
	plan.Phase
	Fresh    bool `json:"fresh,omitempty"`
	Parallel bool `json:"parallel,omitempty"`
}

// layout is the result of decomposition and of enrichment.
type layout struct {
	Phases    []draftPhase `json:"phases"`
	Foresight []verdict    `json:"foresight"`
	Threshold float64      `json:"threshold"`
	Notes     []string     `json:"notes"`
}

type verdict struct {
	plan.Insight
	Fired bool `json:"fired"`
}

type validation struct {
	Quality plan.Quality `json:"quality"`
	Missing []NewPhase   `json:"missing_phases"`
	Budget  string       `json:"budget_tier"`
	Notes   []string     `json:"notes"`
}

type assembly struct {
	ExecutionMode string        `json:"execution_mode"`
	GitStrategy   string        `json:"git_strategy"`
	Forecast      plan.Forecast `json:"forecast"`
	Notes         []string      `json:"notes"`
}
