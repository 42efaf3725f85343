package plan

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"baton/engine/lazy"
	"baton/engine/workspace"
)

// StateFile is the file in a task's folder whose presence shows that its run has started.
const StateFile = "execution-state.json"

// ErrNoPlan is the cause when there is no such saved plan.
var ErrNoPlan = errors.New("no saved plan")

var (
	// safeID matches the task ids that can name a folder.
	safeID = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)
	// idSuffix matches the digest that ends a task id, if it has one.
	idSuffix = lazy.Regexp(`-[0-9a-f]{8}$`)
)

// Store is a project's saved plans, and the history of its runs.
type Store struct{ ws *workspace.Workspace }

// NewStore returns the store of a project. It touches no file.
func NewStore(ws *workspace.Workspace) Store { return Store{ws} }

// Dir returns the folder of a task.
func (s Store) Dir(taskID string) string { return s.ws.State("executions", taskID) }

// Path returns a task's own plan.json, or with "" that of the plan saved last.
func (s Store) Path(taskID string) string {
	if taskID == "" {
		return s.ws.State("plan.json")
	}
	return filepath.Join(s.Dir(taskID), "plan.json")
}

// Started reports whether a task's run has started.
func (s Store) Started(taskID string) bool {
	_, err := os.Stat(filepath.Join(s.Dir(taskID), StateFile))
	return err == nil
}

// CheckID returns an error for a task id that cannot name a folder.
func CheckID(taskID string) error {
	if len(taskID) > 128 || !safeID().MatchString(taskID) {
		return fmt.Errorf("%q cannot be a task id: use at most 128 letters, digits, dots, dashes and underscores", taskID)
	}
	return nil
}

// Load returns a task's plan, or with "" the plan that was saved last.
func (s Store) Load(taskID string) (*Plan, error) {
	if err := CheckID(taskID); taskID != "" && err != nil {
		return nil, err
	}
	p, err := s.Read(s.Path(taskID))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w at %s", ErrNoPlan, s.ws.Rel(s.Path(taskID)))
	}
	return p, err
}

// Read returns the plan in any file.
func (s Store) Read(path string) (*Plan, error) {
	raw, err := new(workspace.Files).Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(s.ws.Rel(path), raw)
}

// Save stores a new plan and makes it the one saved last. It destroys nothing:
// if another plan or a run has p's task id, p is given a new one.
func (s Store) Save(ctx context.Context, p *Plan, now time.Time) error {
	if err := CheckID(p.TaskID); err != nil {
		return err
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	for s.taken(p) {
		stem := idSuffix().ReplaceAllString(p.TaskID, "")
		p.TaskID = fmt.Sprintf("%.119s-%.4x", stem, sha256.Sum256([]byte(p.TaskID)))
	}
	p.CreatedAt = now.UTC().Format(time.RFC3339)
	if err := s.keepLast(); err != nil {
		return err
	}
	return write(p, s.Path(p.TaskID), s.Path(""))
}

// Update replaces a saved plan with its edited or amended form, in each place that holds it.
func (s Store) Update(ctx context.Context, p *Plan) error {
	if err := CheckID(p.TaskID); err != nil {
		return err
	}
	unlock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if last, err := s.Load(""); err == nil && last.TaskID == p.TaskID {
		return write(p, s.Path(p.TaskID), s.Path(""))
	}
	return write(p, s.Path(p.TaskID))
}

// Rewrite puts p in the file that it was read from, wherever that is, and keeps what was there.
func (s Store) Rewrite(ctx context.Context, path string, p *Plan) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := s.keep(raw); err != nil {
		return err
	}
	path = workspace.Resolve(path)
	if path != s.Path(p.TaskID) {
		if err := workspace.WriteJSON(path, p); err != nil || path != s.Path("") {
			return err
		}
	}
	return s.Update(ctx, p)
}

func (s Store) lock(ctx context.Context) (unlock func(), err error) {
	return workspace.Lock(ctx, s.ws.State("plan.lock"))
}

// taken reports whether saving p under its id would replace anything but p itself.
func (s Store) taken(p *Plan) bool {
	if !workspace.Exists(s.Dir(p.TaskID)) {
		return false
	}
	earlier, err := s.Load(p.TaskID)
	if err != nil || s.Started(p.TaskID) {
		return true
	}
	earlier.CreatedAt = p.CreatedAt
	was, _ := json.Marshal(earlier) // a Plan always encodes
	is, _ := json.Marshal(p)
	return !bytes.Equal(was, is)
}

// keepLast copies plan.json aside, unless its task's folder holds the same bytes.
func (s Store) keepLast() error {
	raw, err := os.ReadFile(s.Path(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if last, err := Parse("", raw); err == nil && CheckID(last.TaskID) == nil {
		if own, _ := os.ReadFile(s.Path(last.TaskID)); bytes.Equal(own, raw) {
			return nil
		}
	}
	return s.keep(raw)
}

func (s Store) keep(raw []byte) error {
	return workspace.WriteFile(s.ws.State("replaced", fmt.Sprintf("plan-%.4x.json", sha256.Sum256(raw))), raw, 0o644)
}

// write puts p at each path, with a plan.md beside it.
func write(p *Plan, paths ...string) error {
	markdown := []byte(p.Markdown())
	for _, path := range paths {
		if err := workspace.WriteJSON(path, p); err != nil {
			return err
		}
		if err := workspace.WriteFile(filepath.Join(filepath.Dir(path), "plan.md"), markdown, 0o644); err != nil {
			return err
		}
	}
	return nil
}
