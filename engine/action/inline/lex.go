package inline

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

type kind int

const (
	name kind = iota
	text
	// template is a string with code inside; its value has that code between holeOpen and holeClose.
	template
	punctuation
)

const (
	holeOpen  = "\x01"
	holeClose = "\x02"
)

// sigil matches a variable inside a Perl or PHP string.
var sigil = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\w+(\{\w+\})?`) })

type token struct {
	kind       kind
	value      string
	start, end int
}

type lexer struct {
	language, code string
	at             int
	tokens         []token
}

func lex(language, code string) []token {
	l := lexer{language: language, code: code}
	for l.at < len(code) {
		l.next(code[l.at:])
	}
	return l.tokens
}

func (l *lexer) emit(k kind, value string, n int) {
	l.tokens = append(l.tokens, token{k, value, l.at, l.at + n})
	l.at += n
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func (l *lexer) next(rest string) {
	slashes := l.language == "javascript" || l.language == "php"
	switch c := rest[0]; {
	case c == '\n':
		l.emit(punctuation, "\n", 1)
	case c <= ' ':
		l.at++
	case c == '#' && l.language != "javascript", slashes && strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		l.at += len(line)
	case slashes && strings.HasPrefix(rest, "/*"):
		_, after, _ := strings.Cut(rest[2:], "*/")
		l.at += len(rest) - len(after)
	case c == '`' && l.language != "javascript": // a command, which the table knows as a call of `
		l.emit(name, "`", 0)
		l.emit(punctuation, "(", 0)
		l.quoted(rest, "")
		l.emit(punctuation, ")", 0)
	case c == '"' || c == '\'' || c == '`':
		l.quoted(rest, "")
	case c == '/' && l.language != "python" && l.expectsValue():
		n := closing(rest, "/", 1, true) // a regular expression
		l.emit(text, rest[:n], n)
	case isNameByte(c):
		l.name(rest)
	case strings.HasPrefix(rest, "::"), strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "?."):
		l.emit(punctuation, ".", 2)
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "=="):
		l.emit(punctuation, rest[:2], 2)
	default:
		l.emit(punctuation, rest[:1], 1)
	}
}

func (l *lexer) expectsValue() bool {
	n := len(l.tokens)
	return n == 0 || l.tokens[n-1].kind == punctuation && strings.Contains("(,=:~!&|", l.tokens[n-1].value)
}

func (l *lexer) name(rest string) {
	n := 1
	for n < len(rest) && isNameByte(rest[n]) {
		n++
	}
	prefix := strings.ToLower(rest[:n])
	if l.language == "python" && n <= 2 && n < len(rest) && strings.Trim(prefix, "rbfu") == "" && (rest[n] == '"' || rest[n] == '\'') {
		l.at += n
		l.quoted(rest[n:], prefix)
		return
	}
	l.emit(name, rest[:n], n)
}

// closing returns the position after the quote that ends s, or the end of the line or text if none does.
func closing(s, quote string, from int, oneLine bool) int {
	for i := from; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case strings.HasPrefix(s[i:], quote):
			return i + len(quote)
		case s[i] == '\n' && oneLine:
			return i
		}
	}
	return len(s)
}

func (l *lexer) quoted(rest, prefix string) {
	quote := rest[:1]
	if triple := strings.Repeat(quote, 3); l.language == "python" && strings.HasPrefix(rest, triple) {
		quote = triple
	}
	n := closing(rest, quote, len(quote), false)
	body := strings.TrimSuffix(rest[len(quote):n], quote)
	if !strings.Contains(prefix, "r") {
		body = unescape(body)
	}
	opener := ""
	switch {
	case strings.Contains(prefix, "f"):
		opener = "{"
	case l.language == "javascript" && quote == "`":
		opener = "${"
	case l.language == "ruby" && quote != "'":
		opener = "#{"
	}
	if (l.language == "perl" || l.language == "php") && quote != "'" && strings.Contains(body, "$") {
		l.emit(template, sigil().ReplaceAllString(body, holeOpen+"$0"+holeClose), n)
		return
	}
	if opener == "" || !strings.Contains(body, opener) {
		l.emit(text, body, n)
		return
	}
	l.emit(template, strings.NewReplacer(opener, holeOpen, "}", holeClose).Replace(body), n)
}

func unescape(s string) string {
	var b strings.Builder
	for {
		before, after, _ := strings.Cut(s, `\`)
		if b.WriteString(before); after == "" {
			return b.String()
		}
		if r, _, rest, err := strconv.UnquoteChar(s[len(before):], 0); err == nil {
			b.WriteRune(r)
			s = rest
		} else {
			b.WriteByte(after[0])
			s = after[1:]
		}
	}
}
