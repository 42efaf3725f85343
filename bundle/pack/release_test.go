package pack

import (
	"slices"
	"testing"

	"baton/engine/eval"
)

func TestValidationKnowsThePoliciesValues(t *testing.T) {
	program, err := eval.BuiltinProgram("data.baton.risk.tiers", "data.baton.risk.kinds", "data.baton.risk._pack_tier", "data.baton.custom._choices")
	if err != nil {
		t.Fatal(err)
	}
	for query, have := range map[string][]string{
		`data.baton.risk.tiers`:                         tiers,
		`[data.baton.risk._pack_tier({})]`:              {defaultTier},
		`object.keys(data.baton.risk.kinds) - {"path"}`: slices.Sorted(slices.Values(categories)),
		`data.baton.custom._choices.rule_type`:          ruleTypes,
	} {
		var want []string
		if _, err := program.Eval(t.Context(), query, eval.Value{}, &want); err != nil || !slices.Equal(have, want) {
			t.Errorf("%s is %v (%v), but validation has %v", query, want, err, have)
		}
	}
}

// A lock file names a first-party pack by its version, so one version must always be the same files.
func TestAFirstPartyPackChangesOnlyWithItsVersion(t *testing.T) {
	released := map[string]string{
		"gdpr 1.0.0":             "375f8e50b07d",
		"hipaa 1.0.0":            "bdf8c23ce0fc",
		"pci-dss 1.0.0":          "fb7c13285471",
		"production-infra 1.0.0": "3be8901170da",
		"secure-coding 1.0.0":    "3882d2a79dfd",
		"sox 1.0.0":              "432569fb9dea",
	}
	for _, name := range firstPartyNames() {
		p, err := firstPartyPack(name)
		if err != nil {
			t.Fatal(err)
		}
		if release, digest := name+" "+p.Info().Version, p.ContentDigest()[:12]; released[release] != digest {
			t.Errorf("%q: %q is not among the releases; raise the pack's version, and add that", release, digest)
		}
	}
}
