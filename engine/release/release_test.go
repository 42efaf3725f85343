package release

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestDescribe(t *testing.T) {
	at := time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
	git := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.time", Value: "2026-03-04T05:06:07Z"}, {Key: "vcs.modified", Value: modified}}
	}
	for what, c := range map[string]struct {
		stamp, name string
		settings    []debug.BuildSetting
		want        Build
	}{
		"a tag":          {"v1.2.3", "", git("false"), Build{Version: "1.2.3", Commit: "abc", CommitTime: at}},
		"edited, no tag": {"v0.0.0-20260304050607-abc+dirty", "", git("true"), Build{Version: "0.0.0-20260304050607-abc+dirty", Commit: "abc", CommitTime: at, Dirty: true}},
		"named":          {"v1.2.3+dirty", "v2.0.0", git("true"), Build{Version: "2.0.0", Commit: "abc", CommitTime: at, Dirty: true}},
		"go run":         {"(devel)", "", nil, Build{Version: Devel}},
		"no stamp":       {"", "", nil, Build{Version: Devel}},
	} {
		c.want.Go, c.want.Platform = runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH
		if got := describe(&debug.BuildInfo{Main: debug.Module{Version: c.stamp}, Settings: c.settings}, c.name); got != c.want {
			t.Errorf("%s: got %+v, want %+v", what, got, c.want)
		}
	}
}
