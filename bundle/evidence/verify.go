package evidence

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"baton/bundle/signing"
	"baton/engine/audit"
	"baton/engine/text"
)

// Demands is what a verifier asks of a bundle.
type Demands struct {
	// Signers may sign the bundle, and Witnesses its verdicts and approvals.
	Signers, Witnesses *signing.Trust
	RequireSignature   bool
}

// Report is all that was found in a bundle.
type Report struct {
	OK bool `json:"ok"`
	Subject
	Files   int `json:"files"`
	Entries int `json:"entries"`
	// Log is the length and head that the bundle gives for the whole log.
	Log *audit.Head `json:"log,omitempty"`
	// OtherRego counts the entries that were judged by other Rego than packs.json lists.
	OtherRego int `json:"judged_by_other_rego"`
	// Signed is set if the bundle's own signature holds.
	Signed bool `json:"signed"`
	// Unattributed names the verdicts that nothing shows to be their reviewers'.
	Unattributed []string `json:"unattributed"`
	// UnsignedApprovals names the decisions for which the decider's name is only a claim.
	UnsignedApprovals []string `json:"unsigned_approvals"`
	// Changes is change.json, if the bundle has one.
	Changes []Change `json:"changes"`
	// Signatures are those that hold, the bundle's first.
	Signatures []Signature `json:"signatures"`
	Defects    []Finding   `json:"defects"`
	Warnings   []Finding   `json:"warnings"`
}

// Signature says that a trusted key signed something.
type Signature struct {
	Of      string `json:"of"`
	KeyName string `json:"key_name"`
	KeyID   string `json:"key_id"`
}

// Finding is one thing that is wrong.
type Finding struct {
	Cause   Cause  `json:"cause"`
	File    string `json:"file"`
	Message string `json:"message"`
}

// Cause sorts findings.
type Cause string

// The causes.
const (
	Unusable     Cause = "unusable"
	Missing      Cause = "missing"
	Extra        Cause = "extra"
	Altered      Cause = "altered"
	BrokenChain  Cause = "broken_chain"
	Inconsistent Cause = "inconsistent"
	Unsigned     Cause = "unsigned"
	Untrusted    Cause = "untrusted"
	Revoked      Cause = "revoked"
)

type verifier struct {
	Demands
	Report
	files    contents
	manifest manifest
	// unknown holds the ids of the keys that signed a ruling, and that the verifier has never heard of.
	unknown []string
}

// Verify checks the folder or archive at path, with no network. What is no bundle at all has one defect, [Unusable].
func Verify(ctx context.Context, path string, demands Demands) Report {
	v := &verifier{Demands: demands, Report: Report{
		Unattributed: []string{}, UnsignedApprovals: []string{}, Changes: []Change{}, Signatures: []Signature{}, Defects: []Finding{}, Warnings: []Finding{},
	}}
	var err error
	if v.files, err = read(ctx, path); err == nil {
		err = v.readManifest()
	}
	if err != nil {
		v.failf(Unusable, path, "%v", err)
		return v.Report
	}
	v.checkFiles()
	v.checkSegment()
	v.checkSignature()
	if v.own() {
		v.checkRulings()
		v.checkPolicy()
		v.document(changeFile, &v.Changes)
	}
	v.OK = len(v.Defects) == 0
	return v.Report
}

// own reports whether baton made the bundle, and not agent-baton.
func (v *verifier) own() bool { return v.manifest.Format > 0 || v.files[chainFile] != nil }

func (v *verifier) failf(cause Cause, file, format string, args ...any) {
	v.notef(true, cause, file, format, args...)
}

// notef adds a defect if fatal is set, and otherwise a warning.
func (v *verifier) notef(fatal bool, cause Cause, file, format string, args ...any) {
	list := &v.Warnings
	if fatal {
		list = &v.Defects
	}
	*list = append(*list, Finding{cause, text.Clip(file, 300), text.Clip(fmt.Sprintf(format, args...), 600)})
}

func (v *verifier) readManifest() error {
	f, m := v.files[manifestFile], &v.manifest
	if f == nil {
		return fmt.Errorf("%s is missing", manifestFile)
	} else if f.unread != nil {
		return fmt.Errorf("%s: %w", manifestFile, f.unread)
	}
	err := text.JSON(manifestFile, f.data, m)
	switch {
	case m.Format > format:
		return fmt.Errorf("it is in format %d, and this baton reads up to %d; upgrade baton", m.Format, format)
	case m.Schema != "" && !strings.HasPrefix(m.Schema, schemaFamily):
		return fmt.Errorf("%s has the schema_version %q, which this baton does not know; a newer one may", manifestFile, m.Schema)
	case err == nil:
		v.Subject, v.Files = m.Subject, len(m.Files)
	}
	return err
}

// document decodes a file, and reports whether it could. One that is absent has been reported already.
func (v *verifier) document(name string, into any) bool {
	f := v.files[name]
	if f == nil || f.unread != nil {
		return false
	}
	err := text.JSON(name, f.data, into)
	if err != nil {
		v.notef(v.own(), Altered, name, "it cannot be parsed: %v", err)
	}
	return err == nil
}

func (v *verifier) checkFiles() {
	listed, expected := v.manifest.Files, coreFiles
	if v.own() {
		expected = ownFiles
	}
	if len(listed) == 0 {
		v.failf(Missing, manifestFile, "it lists no files")
	}
	for _, name := range sortedKeys(listed) {
		switch f := v.files[name]; {
		case !fs.ValidPath(name):
			v.failf(Altered, manifestFile, "it lists %q, a path outside the bundle", name)
		case f == nil:
			v.failf(Missing, name, "missing: the manifest lists it, and the bundle does not have it")
		case f.unread != nil:
			v.failf(Altered, name, "not read: %v", f.unread)
		case !strings.EqualFold(f.digest, listed[name]):
			v.failf(Altered, name, "altered: SHA-256 digest mismatch with the manifest")
		}
	}
	for _, name := range expected {
		if _, ok := listed[name]; !ok && len(listed) > 0 {
			v.notef(v.own(), Missing, name, "missing from the manifest, though every bundle has it")
		}
	}
	signed := v.files[signatureFile] != nil
	for _, name := range sortedKeys(v.files) {
		if _, ok := listed[name]; !ok && name != manifestFile && name != signatureFile {
			v.notef(signed, Extra, name, "an extra file, not listed in the manifest")
		}
	}
}

func (v *verifier) checkSegment() {
	f := v.files[segmentFile]
	if f == nil || f.segment == nil {
		return
	}
	s := f.segment
	v.Entries = len(s.lines)
	faults := s.faults
	if len(faults) == maxFaults {
		faults = append(faults, "the lines after those were not read")
	}
	var places chain
	switch {
	case !v.own():
		// agent-baton's segment claims to be one stretch of the log, from any point.
		for i, l := range s.lines {
			if !l.follows && len(faults) < maxFaults {
				faults = append(faults, fmt.Sprintf("line %d: prev_hash mismatch: an entry before this one was removed, added or moved", i+1))
			}
		}
		if slices.ContainsFunc(s.lines, func(l line) bool { return l.seq > 0 }) {
			v.notef(false, Missing, chainFile, "baton wrote these entries, and without this file a cut start or tail would not show")
		}
	case !v.document(chainFile, &places):
	case !places.sound():
		v.failf(BrokenChain, chainFile, "its spans do not add up to its entries")
	default:
		v.Log, faults = &places.Log, append(faults, s.misplaced(&places)...)
	}
	for _, fault := range faults {
		v.failf(BrokenChain, segmentFile, "chain broken: %s", fault)
	}
	var bom struct {
		Anchor string `json:"chain_anchor"`
	}
	if v.document(aibomFile, &bom) && bom.Anchor != "" && s.anchor != "" && bom.Anchor != s.anchor {
		v.notef(v.own(), Inconsistent, aibomFile, "its chain_anchor is not the hash of the segment's last entry")
	}
}
