package baton.gates.declared_test

test_forms[command] if {
	some command, want in {
		"go test -run /A -count 1 -tags=a,b ./...": "go test -run /A -count 1 -tags=a,b ./...",
		"go test -run=/A": "go test -run=/A",
		"go test -run": "no: -run needs a value",
		"go test -toolexec=a": `no: go test may not take "-toolexec"`,
		"go test -mod mod": `no: go test may not take "mod" for -mod`,
		"go generate": "no: go is accepted only as go build",
		"uv run python3 -m unittest -v": "uv run --no-sync python3 -m unittest -v",
		"py.test -xv": "pytest -xv",
		"mvn deploy": `no: mvn may not take "deploy"`,
		"mvn -q": "no: mvn needs a task",
		"node a.js --test": "no: node is accepted only with",
	}
	startswith(_outcome(command, {}), want)
}
