package hook

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"baton/engine"
	"baton/engine/workspace"
)

// errLost keeps a hook from making a log, and so a project, in a folder that is none.
var errLost = errors.New("the working directory is gone, and nothing else names the project")

// locate finds the project whose policy holds, and the folder in which the call
// runs. The payload's folder follows the agent's cd, so it is the last resort:
// an agent must not leave the policy behind by leaving the project.
func (r *run) locate() {
	cwd := r.abs(r.event.Cwd)
	declared := r.abs(cmp.Or(r.cwd, r.env["CLAUDE_PROJECT_DIR"], r.env["GEMINI_PROJECT_DIR"],
		r.env["COPILOT_PROJECT_DIR"], r.env["CURSOR_PROJECT_DIR"]))
	found := map[string]*workspace.Workspace{}
	for _, dir := range []string{declared, r.request.Dir, cwd} {
		if found[dir] == nil {
			if info, err := os.Stat(dir); err == nil && info.IsDir() {
				found[dir] = workspace.Find(dir, r.env)
			}
		}
	}
	stated, started, current := found[declared], found[r.request.Dir], found[cwd]
	inUse := func(ws *workspace.Workspace) *workspace.Workspace {
		if ws != nil && ws.InUse() {
			return ws
		}
		return nil
	}
	switch {
	case stated != nil && r.cwd != "":
		r.ws = stated
	case stated == nil && started == current:
		r.ws = current
	default:
		r.ws = cmp.Or(inUse(stated), inUse(started), inUse(current), stated, current, started)
	}
	if r.ws == nil {
		r.ws = workspace.Find(cmp.Or(cwd, r.request.Dir, "/"), r.env)
		r.lost = !r.ws.Git && !r.ws.InUse()
	}
	if current != nil && current.Main == r.ws.Main {
		r.ws = current // the agent works in another checkout of this project
	}
	if call := &r.event.Call; !filepath.IsAbs(call.Dir) {
		call.Dir = filepath.Join(cmp.Or(r.abs(r.cwd), r.request.Dir, r.ws.Root), call.Dir)
	}
}

// maxLoaded bounds the engines that one handler keeps.
const maxLoaded = 16

// loaded is the latest engine for one checkout and one set of variables.
type loaded struct {
	// mu is held while engine is checked or replaced.
	mu     sync.Mutex
	engine atomic.Pointer[engine.Engine]
}

// perCall are the variables that the hook reads itself, and an engine does not.
var perCall = []string{
	"BATON_ROLE", "BATON_TASK_ID", "CLAUDE_AGENT_NAME", "BATON_PROBE", "BATON_RESIDENT",
	"BATON_POLICY_FAIL_CLOSED", "BATON_COMPLIANCE_FAIL_CLOSED",
}

// engine returns the project's policy as it is on disk now.
func (r *run) engine(ctx context.Context) (*engine.Engine, error) {
	slot := r.slot()
	slot.mu.Lock()
	defer slot.mu.Unlock()
	if last := slot.engine.Load(); last != nil && last.Fresh() {
		return last, nil
	}
	slot.engine.Store(nil) // the resident has no room for two large policies, and would spend its time collecting
	policy, err := engine.Load(ctx, r.options())
	slot.engine.Store(policy)
	return policy, err
}

// engineWithoutRego keeps a module that is slow to compile from switching off the built-in rules.
func (r *run) engineWithoutRego(ctx context.Context) (*engine.Engine, error) {
	opts := r.options()
	opts.LeaveOutRego = "the policy did not load within " + decideDeadline.String()
	return engine.Load(ctx, opts)
}

func (r *run) options() engine.Options {
	opts := r.handler.Options
	opts.Dir, opts.Env = r.ws.Root, r.env
	return opts
}

func (r *run) slot() *loaded {
	shared := slices.DeleteFunc(slices.Clone(r.request.Env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(perCall, name)
	})
	return r.handler.slot(strings.Join(append(shared, r.ws.Root, r.ws.Main), "\x00"))
}

func (h *Handler) slot(key string) *loaded {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.engines[key] == nil {
		if h.engines == nil || len(h.engines) >= maxLoaded {
			h.engines = map[string]*loaded{}
		}
		h.engines[key] = &loaded{}
	}
	return h.engines[key]
}
