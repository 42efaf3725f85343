// Package redact takes secrets and personal data out of text that is to be stored.
//
// Each is replaced by "[REDACTED:kind]". The quotes and operators around it
// stay, so a shell command still parses, and still shows what it ran.
package redact

import (
	"regexp"
	"slices"
	"strings"

	"baton/engine/lazy"
)

const marker = "[REDACTED:"

// shape is one way in which a secret is written.
type shape struct {
	kind string
	// hints holds, in lower case, texts of which a match needs one. They spare
	// most texts the pattern, which is compiled only when first needed.
	hints []string
	// pattern's secret is its first group that took part, or else all of it.
	pattern func() *regexp.Regexp
	// spare, if set, reports whether text[start:end] is no secret after all.
	spare func(text string, start, end int) bool
}

// Text returns text without the secrets in it.
func Text(text string) string {
	if text == "" {
		return ""
	}
	lower := strings.ToLower(text)
	for _, s := range shapes {
		if slices.ContainsFunc(s.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			text = s.replace(text)
		}
	}
	return text
}

// Named is Text for a value with a name, as in a JSON object. Under a name such
// as "password", all of the value is a secret.
func Named(name, value string) string {
	lower := strings.ToLower(name)
	hinted := slices.ContainsFunc(nameHints, func(hint string) bool { return strings.Contains(lower, hint) })
	if value != "" && hinted && secretField().MatchString(name) {
		return marker + "secret]"
	}
	return Text(value)
}

func (s shape) replace(text string) string {
	var out strings.Builder
	done := 0
	for _, match := range s.pattern().FindAllStringSubmatchIndex(text, -1) {
		start, end := match[0], match[1]
		if i := slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 }); i >= 0 {
			start, end = match[2+i], match[3+i]
		}
		if redacted(text[start:end]) || s.spare != nil && s.spare(text, start, end) {
			continue
		}
		out.WriteString(text[done:start] + marker + s.kind + "]")
		done = end
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func redacted(value string) bool { return strings.HasPrefix(value, marker) }

// notLiteral reports whether a value is shell code, which the log must show,
// rather than a secret written out.
func notLiteral(text string, start, end int) bool {
	value, before := text[start:end], text[start-1:start]
	if (before == `"` || before == "'") && strings.Count(text[:start], before)%2 == 0 && strings.ContainsAny(value, ";&|") {
		return true // the quote closes a string, and what follows is more commands
	}
	return before != "'" && (value == "$" || variable().MatchString(value) || strings.Contains(value, "$(") || strings.Contains(value, "`"))
}

var variable = lazy.Regexp(`^\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\{.*)$`)

// notMailbox reports whether name@host is the user in a URL or a remote path, or an image's scale.
func notMailbox(text string, start, end int) bool {
	rest := text[end:]
	remote := len(rest) > 1 && rest[0] == ':' && rest[1] > ' '
	return remote || strings.HasSuffix(text[:start], "://") || scaledImage().MatchString(text[start:end])
}

var scaledImage = lazy.Regexp(`@\dx\.[a-z]+$`)
