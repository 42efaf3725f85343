package repo

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"baton/engine/lazy"
	"baton/engine/text"
)

// makeRule matches a line that names targets, and not one that sets a variable.
var makeRule = lazy.Regexp(`(?m)^([\w][\w ./-]*?)[ \t]*::?(?:[^:=]|$)`)

// Folder is one that holds marker files.
type Folder struct {
	Dir string `json:"dir"`
	// Markers is keyed by the survey's names, such as go.mod and *.csproj.
	Markers map[string]Marker `json:"markers"`
	// Tests holds one test file from below the folder for each extension.
	Tests []string `json:"tests"`
	// Samples are those of Tests that the survey reads.
	Samples []Sample `json:"samples,omitempty"`
}

// Sample is a test file, which shows how the project's tests are run.
type Sample struct {
	// Path is from the project's folder.
	Path string `json:"path"`
	Text string `json:"text"`
	// Packaged is set if each folder of Path is a package.
	Packaged bool `json:"packaged"`
}

// Marker is what a marker file says. Which fields are set depends on how it was read.
type Marker struct {
	Text           string            `json:"text,omitempty"`
	Targets        []string          `json:"targets,omitempty"`
	Scripts        map[string]string `json:"scripts,omitempty"`
	Dependencies   []string          `json:"dependencies,omitempty"`
	PackageManager string            `json:"package_manager,omitempty"`
}

// readFolders reads the folders that hold markers: first the root and those that the task points to, then the highest.
func (g *gatherer) readFolders() {
	found := map[string]map[string]string{} // folder → the survey's name → file
	names := slices.Sorted(maps.Keys(g.Markers))
	for _, file := range g.all {
		if strings.Count(file, "/") > g.Limits.Depth {
			continue
		}
		dir, base := path.Dir(file), path.Base(file)
		if at := slices.IndexFunc(names, func(name string) bool { return fits(name, base) }); at >= 0 {
			if found[dir] == nil {
				found[dir] = map[string]string{}
			}
			found[dir][names[at]] = file
		}
	}
	dirs := slices.SortedFunc(maps.Keys(found), func(a, b string) int { return cmp.Or(g.rank(a)-g.rank(b), cmp.Compare(a, b)) })
	if len(dirs) > g.Limits.Folders {
		g.notef("%d of %d sub-projects were surveyed; name the task's files with --files to be sure of its own", g.Limits.Folders, len(dirs))
	}
	for _, dir := range first(dirs, g.Limits.Folders) {
		folder := Folder{Dir: dir, Markers: map[string]Marker{}, Tests: g.testsBelow(dir)}
		for _, name := range slices.Sorted(maps.Keys(found[dir])) {
			marker, err := g.readMarker(found[dir][name], g.Markers[name])
			if err != nil {
				g.notef("no commands were taken from %s: %v", found[dir][name], err)
			}
			folder.Markers[name] = marker
		}
		folder.Samples = g.readSamples(folder)
		g.facts.Folders = append(g.facts.Folders, folder)
	}
}

func (g *gatherer) rank(dir string) int {
	owner := slices.ContainsFunc(g.facts.Files, func(f File) bool { return strings.HasPrefix(f.Path, dir+"/") })
	if dir == "." || owner || slices.Contains(g.Words, strings.ToLower(path.Base(dir))) {
		return -1
	}
	return strings.Count(dir, "/")
}

func (g *gatherer) testsBelow(dir string) []string {
	tests, seen := []string{}, map[string]bool{}
	for _, test := range g.tests {
		if ext := path.Ext(test); !seen[ext] && (dir == "." || strings.HasPrefix(test, dir+"/")) {
			tests, seen[ext] = append(tests, test), true
		}
	}
	return tests
}

func (g *gatherer) readSamples(folder Folder) (samples []Sample) {
	for _, test := range folder.Tests {
		marker, sampled := g.Sampled[path.Ext(test)]
		if !sampled {
			continue
		}
		raw, err := g.read(test)
		if err != nil {
			g.notef("no commands were taken from %s: %v", test, err)
			continue
		}
		sample := Sample{Path: strings.TrimPrefix(test, folder.Dir+"/"), Text: string(text.Decode(raw)), Packaged: true}
		for dir := path.Dir(test); dir != folder.Dir && sample.Packaged; dir = path.Dir(dir) {
			_, sample.Packaged = slices.BinarySearch(g.all, path.Join(dir, marker))
		}
		samples = append(samples, sample)
	}
	return samples
}

func (g *gatherer) readMarker(file, how string) (Marker, error) {
	if how == "name" {
		return Marker{}, nil
	}
	raw, err := g.read(file)
	if err != nil {
		return Marker{}, err
	}
	switch how {
	case "manifest":
		return readManifest(file, raw)
	case "makefile":
		var marker Marker
		for _, rule := range makeRule().FindAllStringSubmatch(string(text.Decode(raw)), -1) {
			marker.Targets = append(marker.Targets, strings.Fields(rule[1])...)
		}
		return marker, nil
	}
	return Marker{Text: string(text.Decode(raw))}, nil
}

// readManifest reads a package.json or a composer.json.
func readManifest(file string, raw []byte) (Marker, error) {
	var manifest struct {
		Scripts         map[string]json.RawMessage `json:"scripts"`
		Dependencies    map[string]json.RawMessage `json:"dependencies"`
		DevDependencies map[string]json.RawMessage `json:"devDependencies"`
		PackageManager  string                     `json:"packageManager"`
	}
	if err := text.ForeignJSON(file, raw, &manifest); err != nil {
		return Marker{}, err
	}
	marker := Marker{Scripts: map[string]string{}, PackageManager: manifest.PackageManager}
	for name, script := range manifest.Scripts {
		// Composer also allows a list, which stays as it is written.
		body := string(script)
		_ = json.Unmarshal(script, &body)
		marker.Scripts[name] = body
	}
	marker.Dependencies = slices.Concat(slices.Sorted(maps.Keys(manifest.Dependencies)), slices.Sorted(maps.Keys(manifest.DevDependencies)))
	return marker, nil
}
