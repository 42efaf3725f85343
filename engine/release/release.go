// Package release names this build of baton, from what the go command stamped on it.
package release

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// Devel is the version of a build that git did not describe and no one named.
const Devel = "devel"

// named is set by the linker, for "make VERSION=1.2.3".
var named string

// Build is what is known of a build.
type Build struct {
	// Version is a tag less its "v", a Go pseudo-version for an untagged commit, or [Devel].
	Version string `json:"version"`
	// Commit is empty, and CommitTime zero, if git did not describe the source.
	Commit     string    `json:"commit"`
	CommitTime time.Time `json:"commit_time,omitzero"`
	// Dirty is set if git saw changes that were not committed.
	Dirty    bool   `json:"dirty"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

// Current returns the running program's build.
func Current() Build {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	return describe(info, named)
}

// Date is the time that a release's files carry: the commit's, or else the earliest that a zip file holds.
func (b Build) Date() time.Time {
	return cmp.Or(b.CommitTime, time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC))
}

// UserAgent returns what baton calls itself in an HTTP request.
func UserAgent() string { return "baton/" + Current().Version }

func describe(info *debug.BuildInfo, name string) Build {
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	at, _ := time.Parse(time.RFC3339, settings["vcs.time"]) // zero without git
	return Build{
		Version: strings.TrimPrefix(cmp.Or(name, strings.Trim(info.Main.Version, "()"), Devel), "v"),
		Commit:  settings["vcs.revision"], CommitTime: at, Dirty: settings["vcs.modified"] == "true",
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
}
