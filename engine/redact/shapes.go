package redact

import (
	"strings"

	"baton/engine/lazy"
)

// The parts that patterns share.
const (
	// bare is a word of the shell's that needs no quotes. It leaves a closing brace or comma.
	bareChar = `(?:\\[^"'\n]|[^\s"'\x60;&|<>()\\])`
	bareEnd  = `[^\s"'\x60;&|<>()\\},]`
	bare     = `(` + bareChar + `*` + bareEnd + `)`
	// quoted is a string, also one whose quotes are escaped inside another.
	quoted = `\\"([^"\\\n]+)\\"|"((?:\\.|[^"\\\n])+)"|'([^'\n]+)'`
	value  = `(?:` + quoted + `|` + bare + `)`
	// longValue is agent-baton's: what follows a secret's name in prose needs six characters.
	longValue = `(?:` + quoted + `|(` + bareChar + `{5,}` + bareEnd + `))`
	// is joins a name to its value in the shell, JSON, YAML and headers.
	is = `(?:\\?["'])?[ \t]*[:=][ \t]*`
	// arguments leads from a program's name to one of its flags.
	arguments = `\b[^\n;&|]*?[ \t]`

	secretName = `(?:token|secret|password|passwd|passphrase|authorization|bearer|secret_key_base|` +
		`(?:api|access|account|secret|private|signing|encryption|master|license)[_-]?key)`
)

var (
	nameHints   = []string{"token", "secret", "pass", "authorization", "bearer", "key"}
	secretField = lazy.Regexp(`(?i)` + secretName + `$`)
)

// shapes is in order: what has a shape of its own is named before what is known only by its place.
var shapes = []shape{
	{"private_key", hints("private"), lazy.Regexp(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^"'\x60;&|$<>]*?-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----`), nil},
	// A key that is cut short, or quoted line by line.
	{"private_key", []string{"private key-----"}, lazy.Regexp(`[A-Za-z0-9+][A-Za-z0-9+/]{39,}={0,2}`), inPath},
	{"jwt", hints("eyj"), lazy.Regexp(`eyJ[\w-]+\.[\w-]+\.[\w-]+`), nil},
	{"aws_access_key", hints("akia asia"), lazy.Regexp(`(?:AKIA|ASIA)[0-9A-Z]{16}`), nil},
	{"aws_secret_key", hints("aws_secret"), lazy.Regexp(`(?i)aws_secret\w*(?:` + is + `|[ \t]+)["']?([A-Z0-9/+=]{40,})`), nil},

	{"token", hints("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_"), lazy.Regexp(`\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})`), nil},
	{"token", hints("sk- k_live_ k_test_ whsec_"), lazy.Regexp(`\b(?:sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}|sk-[A-Za-z0-9]{20,}|(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,})`), nil},
	{"token", hints("xox xapp- hooks.slack.com"), lazy.Regexp(`\b((?:xox[a-z]|xapp)-[A-Za-z0-9-]{10,})|hooks\.slack\.com/services/([\w/]{20,})`), nil},
	{"token", hints("aiza ya29. gocspx- glpat- glrt- pypi- dckr_pat_ hvs. lin_api_ age-secret-key-"),
		lazy.Regexp(`\b(?:AIza|ya29\.|GOCSPX-|glpat-|glrt-|pypi-Ag|dckr_pat_|hvs\.|lin_api_|AGE-SECRET-KEY-)[\w-]{20,}`), nil},
	{"token", hints("npm_ hf_ dop_v1_ shpat_ gsk_ xai- sg."), lazy.Regexp(`\b(?:(?:npm_|hf_|dop_v1_|shpat_|gsk_|xai-)[A-Za-z0-9]{30,}|SG\.[\w-]{16,}\.[\w-]{16,})`), nil},

	{"secret", hints("://"), lazy.Regexp(`://[^\s/:@"']*:([^\s/"'\x60;|<>()]+)@`), notLiteral},
	{"secret", hints("sig= signature= ?key= &key="), lazy.Regexp(`(?i)[?&](?:sig|key|[\w-]*signature)=([\w%+/=.~-]{16,})`), nil},
	{"secret", hints("authorization"), lazy.Regexp(`(?i)authorization` + is + `(?:\\?["'])?(?:bearer|basic|token|bot|apikey|digest|negotiate)[ \t]+` + bare), notLiteral},
	{"secret", hints("bearer"), lazy.Regexp(`\bBearer[ \t]+([\w.~+/=-]{16,})`), nil},
	{"secret", hints("cookie:"), lazy.Regexp(`(?i)["']cookie:[ \t]*([^"'\n]+)["']`), notLiteral},
	{"secret", nameHints, lazy.Regexp(`(?i)` + secretName + is + longValue), namedOnly},
	// A variable is a secret's by its name alone, however short the value.
	{"secret", hints("token= secret= password= passwd= pass= pwd= key= auth="), lazy.Regexp(`(?:TOKEN|SECRET|(?i:PASSWORD|PASSWD)|[_H]PASS|_PWD|_KEY|APIKEY|_AUTH)=` + value), notLiteral},
	{"secret", nameHints, lazy.Regexp(`(?i)(?:^|\s)--[\w-]*` + secretName + `(?:=|[ \t]+)` + value), notFlagValue},
	{"secret", hints("curl http xh"), lazy.Regexp(`[ \t](?:-[A-Za-z]*[uUa]|--user|--proxy-user|--auth)[ =]?(?:"[^\s:"]*:([^"\n]+)"|'[^\s:']*:([^'\n]+)'|[\w.@$-]*:` + bare + `)`), notUserPassword},
	{"secret", hints("mysql mariadb"), lazy.Regexp(`\b(?:mysql|mariadb)\w*` + arguments + `-p` + value), notLiteral},
	{"secret", hints("sshpass login mongo"), lazy.Regexp(`\b(?:sshpass[ \t]+|(?:(?:docker|podman|registry|oras|az) login|mongo(?:sh|dump|restore))` + arguments + `)-p[ \t]*` + value), notFlagValue},
	{"secret", hints("redis-cli"), lazy.Regexp(`\bredis-cli` + arguments + `(?:-a|--pass)[ \t]+` + value), notFlagValue},
	{"secret", hints("identified password"), lazy.Regexp(`\b(?:(?i:identified by|with password)|PASSWORD)[ \t]+'([^'\n]+)'`), notLiteral},

	{"email", hints("@"), lazy.Regexp(`(?:\\[nrt])?([\w%+][\w.%+-]*@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,})\b`), notMailbox},
	{"ssn", hints("-0 -1 -2 -3 -4 -5 -6 -7 -8 -9"), lazy.Regexp(`\b\d{3}-\d{2}-\d{4}\b`), nil},
}

func hints(words string) []string { return strings.Fields(words) }

func inPath(text string, start, _ int) bool { return start > 0 && text[start-1] == '/' }

// namedOnly spares what follows a name but is no value: a header's scheme, a
// comparison, or the rest of a marker that an earlier shape left.
func namedOnly(text string, start, end int) bool {
	value := text[start:end]
	scheme, rest, _ := strings.Cut(value, " ")
	switch strings.ToLower(scheme) {
	case "bearer", "basic", "token", "apikey", "digest", "negotiate":
		if rest == "" || redacted(rest) || rest[0] == '$' {
			return true
		}
	}
	return value[0] == '=' || value[0] == ':' || notLiteral(text, start, end)
}

func notFlagValue(text string, start, end int) bool {
	return text[start] == '-' && text[start-1] <= ' ' || notLiteral(text, start, end)
}

// notUserPassword spares the rest of a URL, and the group in "-u 1000:1000".
func notUserPassword(text string, start, end int) bool {
	value := text[start:end]
	return strings.HasPrefix(value, "//") || strings.HasSuffix(text[:start], " "+value+":") && strings.Trim(value, "0123456789") == "" ||
		notLiteral(text, start, end)
}
