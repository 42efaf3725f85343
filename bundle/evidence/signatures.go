package evidence

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"baton/bundle/signing"
	"baton/engine/witness"
)

// checkSignature holds every file to the signed statement, which the manifest has no say in.
func (v *verifier) checkSignature() {
	if v.manifest.Soul != nil {
		v.failf(Untrusted, manifestFile, "unknown signer: agent-baton signed it, and only the signer's own database has that key")
	}
	f := v.files[signatureFile]
	switch {
	case f == nil && v.manifest.Signer != "":
		v.failf(Unsigned, signatureFile, "missing: the bundle was signed, and its signature was stripped")
		return
	case f == nil && v.RequireSignature:
		v.failf(Unsigned, signatureFile, "missing: the bundle is unsigned, and a signature is required")
		return
	case f == nil:
		return
	}
	before := len(v.Defects)
	payload, key, err := v.Signers.For(signing.Evidence).Attested(f.data)
	if err != nil {
		v.refuse(signatureFile, "the bundle", err)
	}
	if errors.Is(err, signing.ErrAltered) {
		return
	}
	var s statement
	if json.Unmarshal(payload, &s) != nil || s.Type != statementType || s.PredicateType != PredicateType {
		v.failf(Altered, signatureFile, "the signature is not on a statement of the type %s", PredicateType)
		return
	}
	covered := map[string]bool{signatureFile: true}
	for _, signed := range s.Files {
		covered[signed.Name] = true
		// What the manifest agrees with has been judged already.
		switch f := v.files[signed.Name]; {
		case v.manifest.Files[signed.Name] == signed.Digest.SHA256 && signed.Name != manifestFile:
		case f == nil:
			v.failf(Missing, signed.Name, "missing: the signature covers it, and the bundle does not have it")
		case f.digest != signed.Digest.SHA256:
			v.failf(Altered, signed.Name, "altered after signing: SHA-256 digest mismatch with the signature")
		}
	}
	for _, name := range append(sortedKeys(v.manifest.Files), manifestFile) {
		if !covered[name] {
			v.failf(Extra, name, "an extra file, added after signing: the signature does not cover it")
		}
	}
	if v.Signed = before == 0 && len(v.Defects) == 0; v.Signed {
		v.Signatures = append(v.Signatures, Signature{"the bundle", key.Name, key.ID})
	}
}

// refuse reports a signature that does not count.
func (v *verifier) refuse(file, of string, err error) {
	cause := Altered
	if errors.Is(err, signing.ErrRevoked) {
		cause = Revoked
	} else if errors.Is(err, signing.ErrUntrusted) {
		cause = Untrusted
	}
	v.failf(cause, file, "the signature on %s is refused: %v", of, err)
}

// checkWitnesses checks the signatures on verdicts and approvals.
func (v *verifier) checkWitnesses(verdicts []verdict, asked approvals) {
	for _, r := range verdicts {
		if !r.Attribution.Attributed {
			v.Unattributed = append(v.Unattributed, r.ruling().says)
		}
		if r.Signature != nil {
			covers := r.Signature.Covers(witness.Submission{TaskID: r.TaskID, RunID: r.RunID, StepID: r.Step, Reviewer: r.Agent, Text: r.Outcome})
			about := r.ruling()
			about.says = fmt.Sprintf("the text of %s's verdict on step %s", r.Agent, r.Step)
			v.checkWitness(about, *r.Signature, signing.VerdictsOf(r.Agent), cmp.Or(covers, v.foreign(r.origin)))
		} else if r.Attribution.How == "signature" {
			v.failf(Unsigned, verdictsFile, "%s was signed, and its signature was stripped", r.ruling().says)
		}
	}
	for _, r := range asked.Decided {
		if r.Signed != nil {
			covers := r.Signed.Decides(witness.Decision{TaskID: r.TaskID, RunID: r.RunID, Subject: r.Subject(), Result: r.Result, Decider: r.Decider})
			if covers == nil && r.Actor != r.Decider {
				covers = fmt.Errorf("%q gave it, not %q", r.Decider, r.Actor)
			}
			v.checkWitness(r.ruling(), *r.Signed, signing.Approvals, cmp.Or(covers, v.foreign(r.origin)))
		} else if r.Decider != "" {
			v.UnsignedApprovals = append(v.UnsignedApprovals, r.ruling().says+", by "+r.Decider)
		}
	}
	for _, r := range asked.Specs {
		if r.Signed != nil {
			v.checkWitness(r.ruling(), *r.Signed, signing.Approvals, r.Signed.Decides(r.Stated(r.SpecID)))
		} else {
			v.UnsignedApprovals = append(v.UnsignedApprovals, r.ruling().says)
		}
	}
}

// foreign says that a record is from another run than the bundle's.
func (v *verifier) foreign(from origin) error {
	if v.Period != nil || from == (origin{v.TaskID, v.RunID}) {
		return nil
	}
	return fmt.Errorf("it is from the run %q of the task %q", from.RunID, from.TaskID)
}

// checkWitness checks one signature. covers says why its statement is not about the ruling.
func (v *verifier) checkWitness(r ruling, signed witness.Signed, use signing.Use, covers error) {
	key, err := v.Witnesses.For(use).Verify([]byte(signed.Statement), signing.Signature(signed.Signature))
	if errors.Is(err, signing.ErrUntrusted) && key.PEM == "" { // such a key is named once, however much it signed
		if slices.Contains(v.unknown, key.ID) && covers == nil {
			return
		}
		v.unknown = append(v.unknown, key.ID)
		err = fmt.Errorf("%w; the bundle calls it %q, and nothing that it signed counts", err, signed.KeyName)
	}
	for _, fault := range []error{err, covers} {
		if fault != nil {
			v.refuse(r.file, r.says, fault)
		}
	}
	if err == nil && covers == nil {
		v.Signatures = append(v.Signatures, Signature{r.says, key.Name, key.ID})
	}
}
