package pack

import (
	"slices"

	"baton/bundle/signing"
	"baton/engine/workspace"
)

// Status is the state of one of a project's packs.
type Status struct {
	Info
	// Status is "ok", "doubtful" (in force, but a rule may never match), "invalid", "missing", "altered", "untrusted" or "revoked".
	Status string `json:"status"`
	// Source is "local", "first-party", a file or a registry's reference.
	Source   string  `json:"source"`
	Signer   string  `json:"signer,omitempty"`
	SignerID string  `json:"signer_id,omitempty"`
	Waived   []Check `json:"waived,omitempty"`
	// Problem says what is wrong, unless Status is "ok".
	Problem string `json:"problem,omitempty"`
	// Note says how a first-party pack differs from the one that this baton carries, and what to do.
	Note string `json:"note,omitempty"`
}

// List returns the packs that are on disk or in the lock file, by name.
func List(ws *workspace.Workspace) ([]Status, error) {
	lock, err := readLock(new(workspace.Files), ws)
	if err != nil {
		return nil, err
	}
	present, err := Names(ws)
	if err != nil {
		return nil, err
	}
	all := []Status{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(lock.names(), present...)))) {
		s := Status{Info: Info{Name: name}, Status: "ok", Source: "local"}
		if pin, ok := lock.Packs[name]; ok {
			s.Version, s.Source, s.SignerID, s.Waived = pin.Version, pin.Source.String(), pin.Signer, pin.Waived
			s.Note = pin.behind(name)
		}
		if trust, err := signing.LoadTrust(new(workspace.Files), ws); err == nil {
			key, _ := trust.Key(s.SignerID) // inspect reports what is wrong with the key, or the trust file
			s.Signer = key.Name
		}
		if !slices.Contains(present, name) {
			s.Status, s.Problem = "missing", "it is in the lock file, but not on disk; run baton packs install"
			if s.Note != "" {
				s.Problem = "it is in the lock file, but not on disk, and this baton cannot restore it"
			}
		} else if err := s.inspect(ws); err != nil {
			s.Status, s.Problem = "invalid", err.Error()
			if check := checkOf(err); check != "" {
				s.Status = string(check)
			}
		}
		all = append(all, s)
	}
	return all, nil
}

func (s *Status) inspect(ws *workspace.Workspace) error {
	p, err := Read(Dir(ws, s.Name))
	if err != nil {
		return err
	}
	s.Info = p.Info()
	if err := Vet(new(workspace.Files), ws, s.Name); err != nil {
		return err
	}
	if err := join(p.loadable()); err != nil {
		return err
	}
	if doubts := join(p.Doubts()); doubts != nil {
		s.Status, s.Problem = "doubtful", doubts.Error()
	}
	return nil
}

// Available returns the first-party packs.
func Available() (all []Status, err error) {
	for _, name := range firstPartyNames() {
		p, err := firstPartyPack(name)
		if err != nil {
			return nil, err
		}
		all = append(all, Status{Info: p.Info(), Status: "available", Source: string(FirstParty)})
	}
	return all, nil
}
