package engine

import (
	"context"
	"errors"
	"fmt"

	"baton/engine/config"
	"baton/engine/hint"
)

// ErrNotExceptable is the cause when a rule does not exist, or is locked.
var ErrNotExceptable = errors.New("the rule cannot be set aside")

// Exceptable returns the id of a rule, given in any letter case, that an exception may set aside.
// Own says that the exception is the user's, and not a project's.
func (e *Engine) Exceptable(ctx context.Context, rule string, own bool) (string, error) {
	refuse := func(next, format string, args ...any) (string, error) {
		return "", hint.With(fmt.Errorf("%w: %s", ErrNotExceptable, fmt.Sprintf(format, args...)), next)
	}
	var lock string
	if err := e.Query(ctx, "data.baton.decision.lock", map[string]string{"rule": rule}, &lock); err != nil {
		return "", err
	}
	switch {
	case lock == "builtin":
		return refuse("make the change yourself, outside the agent", "%q is locked, because it protects baton itself", rule)
	case lock == "user" && !own:
		return refuse(`add --user for an exception of your own, or take the rule out of "locked" there`,
			"%q is locked in %s", rule, config.User.Path(e.Workspace()))
	}
	rules, err := e.Rules(ctx)
	if err != nil {
		return "", err
	}
	if id, known := e.ruleID(rules, rule); known {
		return id, nil
	}
	return refuse("baton policy rules lists them, and baton explain 'COMMAND' names the one that stops a command", "no rule has the id %q", rule)
}
