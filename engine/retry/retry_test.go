package retry

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func TestDo(t *testing.T) {
	down := errors.New("down")
	for name, c := range map[string]struct {
		failure         error
		failures, tries int
		least, most     time.Duration
		want            string
	}{
		"it passes":       {Passing(down, 0), 2, 3, 3 * time.Second, 4500 * time.Millisecond, "<nil>"},
		"it lasts":        {Passing(down, 0), 9, 4, 7 * time.Second, 10500 * time.Millisecond, "down (tried 4 times)"},
		"a wait is named": {Passing(down, MaxWait), 1, 2, MaxWait, MaxWait, "<nil>"},
		"too long a wait": {Passing(down, MaxWait+1), 1, 1, 0, 0, "down"},
		"it cannot pass":  {down, 1, 1, 0, 0, "down"},
	} {
		synctest.Test(t, func(t *testing.T) {
			tries, notes, start := 0, 0, time.Now()
			err := Do(t.Context(), 3, time.Second, func(string) { notes++ }, func() error {
				if tries++; tries > c.failures {
					return nil
				}
				return c.failure
			})
			if waited := time.Since(start); fmt.Sprint(err) != c.want || tries != c.tries || notes != tries-1 || waited < c.least || waited > c.most {
				t.Errorf("%s: got %v after %d tries, %d notes and %s", name, err, tries, notes, waited)
			}
		})
	}
}

func TestAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		date := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
		for value, want := range map[string]string{"7": "7s true", "0": "0s true", date: "1h0m0s true", "": "0s false", "-1": "0s false", "soon": "0s false"} {
			if got := fmt.Sprint(After(http.Header{"Retry-After": {value}})); got != want {
				t.Errorf("%q: got %s, want %s", value, got, want)
			}
		}
	})
}
