// Package lazy puts off work that every hook call would pay for if a package did it at its start.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first needed.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
