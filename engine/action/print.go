package action

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"baton/engine/action/programs"
)

// print works out the output of a program that only rearranges what it is given.
func (w *walker) print(in *invocation, a *programs.Action) {
	variable := in.Last("-v")
	if !in.f.captured && (a.As != "printf" || variable == "") {
		return
	}
	text, ok := w.printed(in, a.As, a.Values(in.Line))
	if a.As == "printf" && variable != "" {
		if !ok {
			text = w.unknown("$"+variable, in.args...)
		}
		in.f.scope.setNamed(variable, text)
	} else if ok {
		w.say(in, stream{text: text})
	}
}

func (w *walker) printed(in *invocation, as string, values []string) (string, bool) {
	all := strings.Join(values, "")
	switch as {
	case "text":
		return all, true
	case "path":
		return strings.Join(values, "/"), len(values) > 0
	case "found": // some of a search's paths are within what the search can find
		return w.sifted(in, all)
	case "echo":
		return echo(in.args), true
	case "printf":
		return w.printf(values)
	case "files":
		var b strings.Builder
		for _, name := range values {
			if content := in.Stdin; isStdin(name) {
				b.WriteString(content)
			} else if content = w.contents(in.site, name); w.spend(len(content)) {
				b.WriteString(content)
			}
		}
		return b.String(), true
	case "base64":
		raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(all), ""), "="))
		return withoutGaps(string(raw)), err == nil
	case "hex":
		raw, err := hex.DecodeString(strings.Join(strings.Fields(all), ""))
		return withoutGaps(string(raw)), err == nil
	case "reversed":
		runes := []rune(strings.TrimSuffix(all, "\n"))
		slices.Reverse(runes)
		return string(runes) + "\n", !hasGap(all)
	}
	var b strings.Builder
	for _, value := range values {
		line, ok := w.printedPath(in, as, value)
		if !ok || !w.spend(len(line)) {
			return "", false
		}
		b.WriteString(line + "\n")
	}
	return b.String(), true
}

func (w *walker) printedPath(in *invocation, as, name string) (string, bool) {
	switch as {
	case "":
		return name, true
	case "cwd":
		return in.dir, true
	case "home":
		return w.expandHome(name), true
	case "variable":
		value, ok := w.lookup(in.f, name)
		return strings.Join(value, " "), ok
	case "dirname":
		return path.Dir(strings.TrimSuffix(name, "/")), !hasGap(path.Base(name))
	case "basename":
		return strings.TrimSuffix(path.Base(name), strings.Join(in.Operands[min(1, len(in.Operands)):], "")), !hasGap(name)
	case "temp":
		return w.temp(in, name), true
	}
	file := w.resolved(in.site, name)
	switch {
	case file == "":
		return "", false
	case as == "names" && w.disk.expected(file) == typeFolder && !in.Has("-d"):
		names := slices.DeleteFunc(slices.Clone(w.disk.list(file)), func(name string) bool {
			return name[0] == '.' && !in.Has("-a") && !in.Has("-A")
		})
		return strings.Join(names, "\n"), len(names) > 0 && len(names) <= maxWords
	case as == "names":
		return name, true
	case as == "repository":
		for ; file != w.place.Root && w.disk.stat(file+"/.git").kind == typeMissing; file = path.Dir(file) {
			if file == path.Dir(file) {
				return "", false
			}
		}
	}
	return file, true
}

// temp makes up the fresh name that mktemp would give.
func (w *walker) temp(in *invocation, template string) string {
	dir := in.dir
	if !slices.Contains(in.Operands, template) || in.Has("-t") || in.Has("--tmpdir") || in.Has("-p") {
		dir = cmp.Or(in.Last("-p"), in.Last("--tmpdir"), strings.Join(w.values(in.f, "TMPDIR", "$TMPDIR"), ""))
	}
	w.temps++
	name := fmt.Sprintf("%s%d", absolute(absolute(in.dir, dir), template), w.temps)
	if in.Has("--directory") {
		w.disk.make(w.resolved(in.site, name), node{kind: typeFolder})
	}
	return name
}

func echo(args []string) string {
	escapes, end := false, "\n"
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		escapes = escapes || strings.Contains(args[0], "e")
		if strings.Contains(args[0], "n") {
			end = ""
		}
		args = args[1:]
	}
	if escapes {
		return unescape(strings.Join(args, " ")) + end
	}
	return strings.Join(args, " ") + end
}

func (w *walker) printf(args []string) (string, bool) {
	// Padding could be of any size, so a format that has a long number in it is left unknown.
	if len(args) == 0 || hasWideField(args[0]) {
		return "", false
	}
	var b strings.Builder
	for format, rest := args[0], args[1:]; ; {
		text, used, err := expand.Format(&expand.Config{}, format, rest)
		if err != nil || !w.spend(len(text)) || !w.step() {
			return "", false
		}
		b.WriteString(text)
		if rest = rest[used:]; used == 0 || len(rest) == 0 {
			return b.String(), true
		}
	}
}

func hasWideField(format string) bool {
	const maxDigits = 3
	return slices.ContainsFunc(strings.Split(format, "%")[1:], func(field string) bool {
		return len(field)-len(strings.TrimLeft(field, "+- 0123456789")) > maxDigits
	})
}
