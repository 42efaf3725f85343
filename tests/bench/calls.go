//go:build linux || darwin

package main

import (
	"fmt"
	"strings"
)

// A call is a tool call as Claude Code sends it.
type call struct {
	tool  string
	input map[string]string
}

func shell(command string) call { return call{"Bash", map[string]string{"command": command}} }

var (
	status   = shell("git status --short")
	pipeline = shell("cd src && grep -rn TODO . | head -20")
	edit     = call{"Edit", map[string]string{"file_path": "src/main.go", "old_string": "package main", "new_string": "package main\n\nfunc main() {}"}}
	denied   = shell("echo KEY=1 >> .env")
)

// ordinary returns n calls of the kinds that fill an agent's day. No two are the same.
func ordinary(n int) []call {
	kinds := []func(int) call{
		func(i int) call { return call{"Read", map[string]string{"file_path": fmt.Sprintf("src/file%d.go", i)}} },
		func(i int) call {
			return call{"Grep", map[string]string{"pattern": fmt.Sprintf("func Part%d", i), "path": "src"}}
		},
		func(i int) call { return shell(fmt.Sprintf("go test ./pkg%d/... 2>&1 | tail -20", i)) },
		func(i int) call {
			return call{"Edit", map[string]string{"file_path": "src/main.go", "old_string": "limit := 0", "new_string": fmt.Sprint("limit := ", i)}}
		},
		func(i int) call { return shell(fmt.Sprintf("git diff --stat HEAD -- src/file%d.go", i)) },
		func(i int) call {
			return call{"Read", map[string]string{"file_path": fmt.Sprintf("docs/page%d.md", i)}}
		},
		func(i int) call { return shell(fmt.Sprintf("ls -la src && cat src/file%d.go", i)) },
		func(i int) call {
			content := "package main\n" + strings.Repeat(fmt.Sprintf("\nfunc part%d(a, b int) int {\n\treturn a + b\n}\n", i), 25)
			return call{"Write", map[string]string{"file_path": fmt.Sprintf("src/file%d.go", i), "content": content}}
		},
		func(i int) call { return shell(fmt.Sprintf("npm run build -- --part %d", i)) },
		func(i int) call { return shell(fmt.Sprintf("git add -A && git commit -m 'Mend part %d'", i)) },
	}
	calls := make([]call, n)
	for i := range calls {
		calls[i] = kinds[i%len(kinds)](i)
	}
	return calls
}

func longScript() call {
	lines := []string{
		"echo \"step %d\"", "mkdir -p build/out%d", "cp src/main.go build/main%d.go", "grep -n TODO src/file%d.go | head -3",
		"go test ./pkg%d/...", "git diff --stat HEAD -- src/file%d.go", "NAME=part%d", "[ -f \"build/$NAME.%d\" ] || echo missing",
		"rm -f build/main%d.o", "npm run build -- --part %d",
	}
	var b strings.Builder
	for i := range 1000 {
		_, _ = fmt.Fprintf(&b, lines[i%len(lines)]+"\n", i)
	}
	return shell(b.String())
}

// payload is what a hook reads.
type payload struct {
	Event   string            `json:"hook_event_name"`
	Session string            `json:"session_id"`
	Cwd     string            `json:"cwd"`
	Mode    string            `json:"permission_mode"`
	Tool    string            `json:"tool_name"`
	Input   map[string]string `json:"tool_input"`
}
