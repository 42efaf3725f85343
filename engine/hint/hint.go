// Package hint lets an error say what to do next.
package hint

import "errors"

// A Hinter is an error that says what to do next.
type Hinter interface {
	error
	Hint() string
}

type hinted struct {
	error
	next string
}

func (e hinted) Hint() string  { return e.next }
func (e hinted) Unwrap() error { return e.error }

// With returns err as a [Hinter].
func With(err error, next string) error { return hinted{err, next} }

// Of returns the outermost hint that err carries, or "".
func Of(err error) string {
	if h, ok := errors.AsType[Hinter](err); ok {
		return h.Hint()
	}
	return ""
}
