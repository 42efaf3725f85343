package eval

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/open-policy-agent/opa/v1/ast"
)

// habits are what other languages allow, as patterns of a line that does not parse.
// They are compiled on an error only, so that no hook pays for them.
var habits = []struct{ line, advice string }{
	{`^\s*(package|import)\s+[\w.]+-`, "write each - in a package's name as _"},
	{"^[^\"`#]*(\"[^\"]*\"[^\"`#]*)*['‘’“”]", `put text in straight double quotes, "like this"`},
	{`^\s*(//|/\*)`, "start a comment with #"},
	{`^[^"#]*("[^"]*"[^"#]*)*(&&|\|\|)`, "give each condition a line of its own, and each alternative a rule of its own"},
}

// advised returns OPA's message, and the likely mend if there is one.
func advised(e *ast.Error) string {
	message := strings.TrimSpace(e.Message)
	switch details := e.Details.(type) {
	case *ast.ParserErrorDetail:
		for _, habit := range habits {
			if regexp.MustCompile(habit.line).MatchString(details.Line) {
				return message + "; " + habit.advice
			}
		}
	case *ast.RefErrInvalidDetail:
		message = regexp.MustCompile(`\[__local\d+__\]`).ReplaceAllString(message, "[_]")
		if field := nearest(details.Ref[details.Pos].Value, details.OneOf); field != nil {
			return fmt.Sprintf("%s (did you mean %s?)", message, field)
		}
	}
	return message
}

// nearest returns the known key that is fewest edits from a typed one, or nil if none is within two.
func nearest(typed ast.Value, known []ast.Value) (best ast.Value) {
	limit := 3
	for _, key := range known {
		if distance := levenshtein.ComputeDistance(typed.String(), key.String()); distance < limit {
			best, limit = key, distance
		}
	}
	return best
}
