package declared

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/engine/plan/planner"
)

func TestPlannersCommands(t *testing.T) {
	scripts := `{"scripts": {"typecheck": "tsc", "test:unit": "jest", "lint": "eslint ."}}`
	unittest := "import unittest\r\n\r\nclass Cart(unittest.TestCase):\r\n    pass\r\n"
	for want, files := range map[string]map[string]string{
		"go vet ./...":          {"go.mod": "module a\n", "shop/cart.go": "package shop\n"},
		"cargo build":           {"Cargo.toml": ""},
		"dotnet test":           {"a.csproj": ""},
		"pytest":                {"pyproject.toml": "[tool.pytest]\n", "shop/cart.py": "", "tests/test_cart.py": ""},
		"python manage.py test": {"manage.py": ""},
		"python3 -m unittest":   {"setup.py": "", "shop/cart.py": "", "tests/__init__.py": "", "tests/test_cart.py": unittest},
		"discover -s tests":     {"setup.py": "", "shop/cart.py": "", "tests/test_cart.py": unittest},
		"-p '*test*.py'":        {"setup.py": "", "cart_test.py": unittest},
		"uv run pytest":         {"pyproject.toml": "[tool.pytest]\n", "uv.lock": ""},
		"poetry run pytest":     {"pyproject.toml": "[tool.pytest]\n", "poetry.lock": ""},
		"mvn compile":           {"pom.xml": ""},
		"./mvnw test":           {"pom.xml": "", "mvnw": ""},
		"gradle assemble":       {"build.gradle": ""},
		"./gradlew test":        {"build.gradle.kts": "", "gradlew": ""},
		"bundle exec rspec":     {"Gemfile": "gem 'rspec'\n"},
		"bundle exec rake test": {"Gemfile": "gem 'minitest'\n", "Rakefile": ""},
		"vendor/bin/phpunit":    {"composer.json": "{}", "phpunit.xml": "", "vendor/bin/phpunit": ""},
		"composer lint":         {"composer.json": `{"scripts": {"build": "a", "test": "b", "lint": "c"}}`},
		"pnpm run test:unit":    {"package.json": scripts, "pnpm-lock.yaml": ""},
		"yarn run typecheck":    {"package.json": scripts, "yarn.lock": ""},
		"make check":            {"go.mod": "module a\n", "Makefile": "build:\ncheck:\nlint:\n"},
		"make tests":            {"go.mod": "module a\n", "Makefile": "tests:\n"},
		"npx tsc --noEmit": {
			"package.json": `{"scripts": {"test": "jest"}, "devDependencies": {"typescript": "5"}}`, "tsconfig.json": "{}", "node_modules/.bin/tsc": "",
		},
	} {
		for _, dir := range []string{".", "my app"} {
			tests := planned(t, dir, files)
			if !slices.ContainsFunc(tests, func(test Test) bool { return strings.HasSuffix(test.Command, want) }) {
				t.Errorf("%s in %s: the planner gave %+v", want, dir, tests)
			}
			for _, test := range tests {
				if test.Rejected != "" {
					t.Errorf("%s: %s", test.Command, test.Rejected)
				}
			}
		}
	}
}

// planned translates the tests and gates of a plan for a project with the files in dir.
func planned(t *testing.T, dir string, files map[string]string) []Test {
	t.Helper()
	placed, req := map[string]string{}, planner.Request{Task: "Add a total to the cart", Now: time.Now()}
	for name, content := range files {
		if placed[path.Join(dir, name)] = content; strings.HasPrefix(name, "shop/") {
			req.Files = append(req.Files, path.Join(dir, name))
		}
	}
	e, root := project(t, placed)
	result, err := planner.New(t.Context(), e, req)
	if err != nil {
		t.Fatal(err)
	}
	commands := map[string]bool{}
	for phase, step := range result.Plan.Steps() {
		for _, command := range step.Tests {
			commands[command] = true
		}
		for _, gate := range phase.Gates() {
			commands[gate.Command] = true
		}
	}
	delete(commands, "")
	tests, err := Translate(t.Context(), e, root, slices.Sorted(maps.Keys(commands)))
	if err != nil {
		t.Fatal(err)
	}
	return tests
}
