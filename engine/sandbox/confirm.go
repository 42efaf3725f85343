package sandbox

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"baton/engine"
	"baton/engine/text"
	"baton/engine/workspace"
)

const (
	bookVersion = 1
	// lockVersion is the newest of packs.lock.json, which bundle/pack writes.
	lockVersion    = 1
	eventConfirmed = "sandbox_confirmed"
)

// Gate is a pack's gate, and who has confirmed its command.
type Gate struct {
	Origin  string    `json:"origin"`
	ID      string    `json:"gate"`
	Command string    `json:"command"`
	By      string    `json:"by,omitempty"`
	At      time.Time `json:"at,omitzero"`
}

type book struct {
	Version   int             `json:"version"`
	Confirmed map[string]Gate `json:"confirmed"`
}

// Digest names a command from one origin. A confirmation holds for that digest alone.
func Digest(origin, command string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(origin+"\x00"+command)))
}

// Gates returns the gates of the project's packs.
func Gates(ctx context.Context, e *engine.Engine) ([]Gate, error) {
	var gates []Gate
	if err := e.Query(ctx, "data.baton.gates.sandbox.pack_gates", nil, &gates); err != nil {
		return nil, err
	}
	b, err := readConfirmations(e.Workspace())
	for i, gate := range gates {
		known := b.Confirmed[Digest(gate.Origin, gate.Command)]
		gates[i].By, gates[i].At = known.By, known.At
	}
	return gates, err
}

// Confirm records that an operator lets the gates' commands run. The audit log has each before it counts.
func Confirm(ctx context.Context, e *engine.Engine, gates []Gate, by string) error {
	ws := e.Workspace()
	unlock, err := workspace.Lock(ctx, bookPath(ws)+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	b, err := readConfirmations(ws)
	if err != nil {
		return err
	}
	for i := range gates {
		gate := &gates[i]
		if !gate.At.IsZero() {
			continue
		}
		digest := Digest(gate.Origin, gate.Command)
		gate.By, gate.At = by, e.Now().UTC().Truncate(time.Second)
		if err := log(ctx, e, eventConfirmed, by, struct {
			*Gate
			Digest string `json:"digest"`
		}{gate, digest}); err != nil {
			return fmt.Errorf("nothing was confirmed, because it cannot be logged: %w", err)
		}
		b.Confirmed[digest] = *gate
	}
	return workspace.WriteJSON(bookPath(ws), b)
}

// Standing is what decides whether a pack's command needs an operator.
type Standing struct {
	// Installed lists the packs that the lock file pins.
	Installed []string `json:"installed"`
	Confirmed []Gate   `json:"confirmed"`
}

// ReadStanding returns the project's.
func ReadStanding(ws *workspace.Workspace) (Standing, error) {
	b, bookErr := readConfirmations(ws)
	packs, err := installed(ws)
	return Standing{packs, slices.AppendSeq([]Gate{}, maps.Values(b.Confirmed))}, errors.Join(bookErr, err)
}

func bookPath(ws *workspace.Workspace) string { return ws.State("sandbox-confirmed.json") }

func readConfirmations(ws *workspace.Workspace) (book, error) {
	b := book{Version: bookVersion}
	err := readJSON(ws, bookPath(ws), bookVersion, &b)
	if b.Confirmed == nil {
		b.Confirmed = map[string]Gate{}
	}
	return b, err
}

// installed returns the packs that came from outside the project.
func installed(ws *workspace.Workspace) ([]string, error) {
	var lock struct {
		Packs map[string]struct{} `json:"packs"`
	}
	err := readJSON(ws, ws.Claude("packs.lock.json"), lockVersion, &lock)
	names := []string{}
	for name := range lock.Packs {
		names = append(names, name)
	}
	return names, err
}

// readJSON leaves v as it is if the file is missing.
func readJSON(ws *workspace.Workspace, path string, newest int, v any) error {
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return text.Stored(ws.Rel(path), raw, newest, v)
}
