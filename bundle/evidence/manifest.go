// Package evidence writes what agents did, under which rules and with whose
// consent, as a bundle that a stranger can check offline. Start with [Write] or [Verify].
//
// # Format
//
// A bundle is a folder, or a gzipped tar of that folder. It is agent-baton's
// format with more in it; "baton_format": 1 in the manifest marks the additions,
// and a later number is refused. Readers pass over fields that they do not know.
//
//	manifest.json             the SHA-256 of every file but itself and the signature
//	compliance-segment.jsonl  the chosen entries of the audit log, byte for byte
//	chain.json                the places that those entries have in the log
//	aibom.json, aibom.md      what was used; aibom.cdx.json is the same as CycloneDX
//	gates.json                the checks that ran
//	verdicts.json             the reviewers' rulings, with their signatures
//	approvals.json            people's decisions, pending requests, and overrides
//	packs.json                the packs, the policy and the digests of its Rego
//	change.json               if a run changed files in git: a [Change] for each such run
//	report.md                 for a task that has run: the text of baton report
//	artifacts/                the files that packs require
//	evidence.sigstore.json    if signed: a Sigstore bundle with a DSSE envelope
//
// The envelope holds an in-toto statement of type [PredicateType]. Its subjects
// are the manifest and each file that the manifest lists.
package evidence

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"baton/bundle/archive"
)

const (
	format       = 1
	schemaFamily = "agent-baton-evidence/1."
	generator    = "baton"
)

// The names of a bundle's files.
const (
	manifestFile    = "manifest.json"
	segmentFile     = "compliance-segment.jsonl"
	chainFile       = "chain.json"
	aibomFile       = "aibom.json"
	aibomPageFile   = "aibom.md"
	cycloneDXFile   = "aibom.cdx.json"
	gatesFile       = "gates.json"
	verdictsFile    = "verdicts.json"
	approvalsFile   = "approvals.json"
	packsFile       = "packs.json"
	changeFile      = "change.json"
	reportFile      = "report.md"
	signatureFile   = "evidence.sigstore.json"
	artifactsFolder = "artifacts/"
	archiveSuffix   = ".tar.gz"
)

// Every bundle has the core files, and baton's have the others too.
var (
	coreFiles = []string{aibomFile, aibomPageFile, gatesFile, verdictsFile, approvalsFile}
	ownFiles  = append([]string{segmentFile, chainFile, cycloneDXFile, packsFile}, coreFiles...)
)

// limits bounds a bundle, and maxDocuments that part of it which is read into memory.
var limits = archive.Limits{Bytes: 512 << 20, Files: 2000}

const maxDocuments = 32 << 20

// Subject is what a bundle is about: a task, or a period.
type Subject struct {
	// TaskID is the bundle's name, also for a period.
	TaskID string `json:"task_id"`
	// RunID and Status are those of the task's run, if it has one.
	RunID  string  `json:"run_id,omitempty"`
	Status string  `json:"status,omitempty"`
	Period *Period `json:"period,omitempty"`
}

// Period is the time from Since up to, but not with, Until.
type Period struct {
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until"`
}

// name returns that of the period's bundle.
func (p Period) name() string {
	const stamp = "20060102T150405Z"
	from := "start"
	if !p.Since.IsZero() {
		from = p.Since.UTC().Format(stamp)
	}
	return from + "-to-" + p.Until.UTC().Format(stamp)
}

type manifest struct {
	Schema string `json:"schema_version"`
	// Format is 0 in agent-baton's bundles.
	Format int `json:"baton_format"`
	Subject
	CreatedAt string `json:"created_at"`
	Generator string `json:"generator"`
	// GeneratorVersion is that of the baton that wrote the bundle.
	GeneratorVersion string `json:"generator_version,omitempty"`
	// Signer is the id of the key that signed the bundle. It shows a lost signature, and proves nothing.
	Signer string            `json:"signer,omitempty"`
	Files  map[string]string `json:"files"`
	// Soul is agent-baton's signature, whose key stays in its signer's database.
	Soul *json.RawMessage `json:"soul_signature,omitempty"`
}

// PredicateType is the type of the statement that signs a bundle.
const PredicateType = "urn:baton:evidence:v1"

const statementType = "https://in-toto.io/Statement/v1"

type statement struct {
	Type          string       `json:"_type"`
	Files         []signedFile `json:"subject"`
	PredicateType string       `json:"predicateType"`
	Predicate     struct {
		Subject
		CreatedAt string `json:"created_at"`
	} `json:"predicate"`
}

type signedFile struct {
	Name   string `json:"name"`
	Digest struct {
		SHA256 string `json:"sha256"`
	} `json:"digest"`
}

// statementOf returns the statement about a manifest and the files, given their digests.
func statementOf(m manifest, digests map[string]string) statement {
	s := statement{Type: statementType, PredicateType: PredicateType}
	s.Predicate.Subject, s.Predicate.CreatedAt = m.Subject, m.CreatedAt
	for _, name := range sortedKeys(digests) {
		file := signedFile{Name: name}
		file.Digest.SHA256 = digests[name]
		s.Files = append(s.Files, file)
	}
	return s
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// listOf returns a map's values in the order of their keys. It is never nil.
func listOf[V any](m map[string]V) []V {
	list := make([]V, 0, len(m))
	for _, key := range sortedKeys(m) {
		list = append(list, m[key])
	}
	return list
}
