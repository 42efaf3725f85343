package action

import (
	"slices"
	"strings"
)

// sed describes sed, whose -i takes its suffix as the next word on BSD but not on GNU.
func (w *walker) sed(in *invocation) {
	files, scripts := in.Operands, in.Flags["--expression"]
	inPlace := in.Has("--in-place")
	if at := slices.Index(in.args, "-i"); at >= 0 && len(files) > 0 && at+1 < len(in.args) && in.args[at+1] == files[0] &&
		(files[0] == "" || files[0][0] == '.' && w.kindAt(endpoint{in.site, files[0]}) == typeMissing && len(scripts) == 0) {
		files = files[1:]
	}
	if len(scripts) == 0 && !in.Has("--file") && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	for _, file := range files {
		if !inPlace {
			w.touch(in.site, file, Effect{Op: Read})
			continue
		}
		before := w.contents(in.site, file)
		// The script is what it writes, as far as that is known; the rest of the file stays.
		if path := w.touch(in.site, file, Effect{Op: Write, Content: strings.Join(scripts, "\n")}); path != "" {
			w.disk.make(path, node{kind: typeFile, content: w.unknown("$(<"+file+")", before)})
		}
	}
	for line := range strings.Lines(strings.Join(scripts, "\n")) {
		// The w command, or the w flag of s, takes the rest of its line as a file to write.
		if before, file, ok := strings.Cut(line, "w "); ok && isSedAddress(before) {
			w.touch(in.site, strings.TrimSpace(file), Effect{Op: Write})
		}
	}
}

// isSedAddress reports whether a command can start after this text.
func isSedAddress(text string) bool {
	text = strings.TrimRight(text, "0123456789,$ gp")
	slashes := strings.Count(text, "/")
	if strings.HasPrefix(text, "s/") {
		slashes--
	}
	return text == "" || strings.HasSuffix(text, "/") && slashes == 2
}
