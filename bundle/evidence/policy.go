package evidence

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/bundle/pack"
	"baton/engine"
	"baton/engine/hint"
	"baton/engine/preset"
	"baton/engine/text"
)

// policy is packs.json.
type policy struct {
	// Packs ends with an item for the active preset, as agent-baton's list does.
	Packs  []packRecord   `json:"packs"`
	Active *preset.Active `json:"active_policy"`
	// Digest is that of the policy when the bundle was made, Modules its Rego, and RegoDigest that of Modules.
	Digest     string `json:"policy_digest"`
	RegoDigest string `json:"rego_digest"`
	// RegoChanged is set if an entry names other Rego than that.
	RegoChanged bool            `json:"rego_changed"`
	Modules     []engine.Module `json:"rego"`
	// AtStart is the digest when the task's run started.
	AtStart string `json:"policy_digest_at_start,omitempty"`
	// Judged lists the policies that the segment's entries name.
	Judged    []judge    `json:"judged_by"`
	Artifacts []artifact `json:"artifacts"`
}

type packRecord struct {
	Name    string `json:"name,omitempty"`
	Version string `json:"version,omitempty"`
	Preset  string `json:"preset,omitempty"`
	// Source is pack or active-policy.
	Source string `json:"source"`
	// Status is that of baton packs list, or removed.
	Status string `json:"status,omitempty"`
	// Selected is set if the work was done under the pack's preset.
	Selected bool   `json:"selected,omitempty"`
	Origin   string `json:"origin,omitempty"`
	Signer   string `json:"signer,omitempty"`
	// Digest covers all of the pack's files.
	Digest string `json:"sha256,omitempty"`
}

type judge struct {
	// Digest is empty for a run's own entries.
	Digest     string `json:"policy_digest,omitempty"`
	RegoDigest string `json:"rego_digest,omitempty"`
	Preset     string `json:"preset"`
	Entries    int    `json:"entries"`
}

// regoCounts is the number of entries that each Rego judged, by its digest.
type regoCounts map[string]int

func (p policy) regoCounts() regoCounts {
	counts := regoCounts{}
	for _, j := range p.Judged {
		if j.RegoDigest != "" {
			counts[j.RegoDigest] += j.Entries
		}
	}
	return counts
}

// otherThan returns the number of entries that other Rego judged.
func (c regoCounts) otherThan(digest string) (entries int) {
	for judged, n := range c {
		if judged != digest {
			entries += n
		}
	}
	return entries
}

// RegoChange says that some entries were judged by other Rego than a bundle lists.
func RegoChange(entries int) string {
	return fmt.Sprintf("The Rego has changed since it judged %d of the entries: %s lists the files as they were at bundling, and has only the digest of the earlier ones.", entries, packsFile)
}

// demandInput is the input of data.baton.evidence.result.
type demandInput struct {
	Named       []string `json:"named"`
	ActivatedBy string   `json:"activated_by"`
}

type demand struct {
	Packs     []string   `json:"packs"`
	Artifacts []artifact `json:"artifacts"`
	Problems  []string   `json:"problems"`
	// Passed names the other packs that would require some.
	Passed []string `json:"passed_over"`
}

func (b *builder) policy(ctx context.Context) (p policy, err error) {
	e := b.Engine
	p = policy{Digest: e.Digest(), RegoDigest: e.RegoDigest(), Modules: e.Modules(), Judged: listOf(b.used.judges)}
	input := demandInput{Named: sortedKeys(b.used.presets)}
	if raw, err := os.ReadFile(e.Workspace().ActivePolicy()); err == nil && text.JSON("", raw, &p.Active) == nil && p.Active != nil {
		input.ActivatedBy = p.Active.By // the engine reports a file that cannot be read
	}
	var demanded demand
	if err := e.Query(ctx, "data.baton.evidence.result", input, &demanded); err != nil {
		return p, err
	}
	if len(demanded.Problems) > 0 {
		return p, hint.With(fmt.Errorf("%s", strings.Join(demanded.Problems, "\n")), "baton packs validate says more")
	}
	for _, name := range demanded.Passed {
		b.notef("this work was not done under the preset pack:%s, so that pack's artifacts are not required", name)
	}
	if p.Packs, err = b.packs(demanded.Packs); err != nil {
		return p, err
	}
	p.Packs = append(p.Packs, packRecord{Preset: e.Preset(), Source: "active-policy"})
	if b.run != nil {
		p.AtStart = b.run.PolicyDigest
	}
	if other := p.regoCounts().otherThan(p.RegoDigest); other > 0 {
		p.RegoChanged = true
		b.notef("%s", RegoChange(other))
	}
	p.Artifacts, err = b.addArtifacts(demanded.Artifacts)
	return p, err
}

// packs describes the project's packs, those in other folders, and those selected that are gone.
func (b *builder) packs(selected []string) ([]packRecord, error) {
	ws := b.Engine.Workspace()
	installed, err := pack.List(ws)
	if err != nil {
		return nil, err
	}
	records, dirs := map[string]packRecord{}, map[string]string{}
	for _, name := range selected {
		records[name] = packRecord{Name: name, Status: "removed"}
	}
	for _, s := range installed {
		records[s.Name], dirs[s.Name] = packRecord{Name: s.Name, Version: s.Version, Status: s.Status, Origin: s.Source, Signer: s.SignerID}, pack.Dir(ws, s.Name)
	}
	for _, dir := range b.Packs {
		name := filepath.Base(dir)
		records[name], dirs[name] = packRecord{Name: name, Status: "ok", Origin: "local"}, dir
	}
	list, problems := listOf(records), b.Engine.Problems()
	for i := range list {
		r := &list[i]
		r.Source, r.Selected = "pack", slices.Contains(selected, r.Name)
		if dir, ok := dirs[r.Name]; ok {
			if read, err := pack.Read(dir); err == nil { // Status says what is wrong with the others
				r.Version, r.Digest = read.Info().Version, read.ContentDigest()
			}
		}
		broken := slices.IndexFunc(problems, func(p engine.Problem) bool { return p.Source == "pack:"+r.Name })
		switch {
		case r.Selected && broken >= 0:
			return nil, hint.With(fmt.Errorf("what the pack %s requires cannot be known: %s", r.Name, problems[broken].Message), "baton packs list says how to mend it")
		case r.Status == "removed":
			b.notef("the work was done under the pack %s, which is no longer installed; what it requires is not checked", r.Name)
		}
	}
	return list, nil
}
