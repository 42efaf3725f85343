// Package retry repeats an HTTP request after a failure that may pass.
package retry

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// MaxWait is the longest that a server may ask baton to wait.
const MaxWait = time.Minute

type passing struct {
	error
	asked time.Duration
}

func (p passing) Unwrap() error { return p.error }

// Passing marks a failure as one that may pass. asked is the wait that the server named, if any.
func Passing(err error, asked time.Duration) error { return passing{err, asked} }

// Do calls try, and up to retries times more while it fails with a [Passing]
// error. The wait starts near first and doubles; notify is told of each.
func Do(ctx context.Context, retries int, first time.Duration, notify func(string), try func() error) error {
	for tries, backoff := 1, first; ; tries, backoff = tries+1, min(2*backoff, MaxWait/2) {
		err := try()
		failed, again := errors.AsType[passing](err)
		switch {
		case err != nil && ctx.Err() != nil:
			return ctx.Err()
		case !again || failed.asked > MaxWait || retries == 0:
			return err
		case tries > retries:
			return fmt.Errorf("%w (tried %d times)", err, tries)
		}
		wait := max(failed.asked, backoff+rand.N(backoff/2))
		notify(fmt.Sprintf("%v; trying again in %s", err, wait.Round(100*time.Millisecond)))
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// After reads Retry-After, as seconds or as a date.
func After(header http.Header) (wait time.Duration, told bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if at, err := http.ParseTime(value); err == nil {
		return time.Until(at), true
	}
	return 0, false
}
