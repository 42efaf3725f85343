package action

import (
	"encoding/json"
	"path"
	"slices"

	"baton/engine/action/programs"
)

// packageScript describes the package.json script that npm, pnpm, yarn or bun runs, with its pre and post scripts.
func (w *walker) packageScript(in *invocation) {
	words := in.Operands
	if len(words) > 0 && slices.Contains([]string{"run", "run-script"}, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	file, scripts := w.packageScripts(in.site)
	if _, ok := scripts[words[0]]; !ok {
		if in.Subs == 0 { // yarn and pnpm then run an installed program
			w.runWords(in, in.name, words)
		}
		return
	}
	in.dir = path.Dir(file)
	for _, name := range [...]string{"pre" + words[0], words[0], "post" + words[0]} {
		code, ok := scripts[name]
		wrapper := "script " + file + "#" + w.show(name)
		if !ok || slices.Contains(in.f.via, wrapper) {
			continue
		}
		if code = withoutGaps(code); name == words[0] {
			code += " " + quoteAll(words[1:])
		}
		w.inside(in, &programs.Action{}, wrapper, func(f frame) stream {
			f.file = file
			return w.shell(f, code)
		})
	}
}

// packageScripts returns the nearest package.json and its scripts.
func (w *walker) packageScripts(at site) (file string, scripts map[string]string) {
	for dir := w.resolved(at, "."); dir != "" && dir != path.Dir(dir); dir = path.Dir(dir) {
		if file = dir + "/package.json"; w.disk.expected(file) != typeFile {
			continue
		}
		var manifest struct{ Scripts map[string]string }
		if err := json.Unmarshal([]byte(w.load(w.contents(at, file))), &manifest); err != nil {
			w.unreadable(at.command, "script", "the package's scripts cannot be read: "+err.Error(), file)
		}
		return file, manifest.Scripts
	}
	return "", nil
}
