PREFIX ?= $(HOME)/.local
export CGO_ENABLED = 0
# Anthropic's SDK is 157,000 generated lines that only wait for the network. Optimising them takes minutes and gigabytes.
plain-sdk = '-gcflags=github.com/anthropics/anthropic-sdk-go/v2=-N -l'
export GOFLAGS += $(plain-sdk)

# docs/install.md describes these.
VERSION  =
TARGETS  = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST     = dist
TRIMPATH = -trimpath
export MAINTAINER = baton maintainers

# Tools are pinned here, apart from go.mod, and put in .tools on first use.
opa           = github.com/open-policy-agent/opa@v1.22.4
regal         = github.com/open-policy-agent/regal@v0.42.0
golangci-lint = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
cosign        = github.com/sigstore/cosign/v3/cmd/cosign@v3.1.1
actionlint    = github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
peer          = cc-safety-net@2.4.5
clients       = @anthropic-ai/claude-code@2.1.328 @github/copilot@1.0.102 @openai/codex@0.169.0 \
                @google/gemini-cli@0.61.0 opencode-ai@1.18.33

# Go stamps the commit and its tag on the binaries, if this folder is the top of a clone that git can read.
stamped := $(and $(wildcard .git/HEAD),$(shell git rev-parse -q --verify HEAD 2>/dev/null))
flags    = -buildvcs=$(if $(stamped),true,false) -ldflags='-s -w$(if $(VERSION), -X baton/engine/release.named=$(VERSION))'
programs = ./cmd/baton ./cmd/baton-hook
prefix   = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
# No setting of this machine's may reach a release.
pristine = GOFLAGS="$(plain-sdk)" GOWORK=off GOEXPERIMENT= GOFIPS140=off GOAMD64=v1 GOARM64=v8.0

.PHONY: build install uninstall dist reproduce test race mutants lint bench conformance

build:
	go build $(flags) -o bin/ $(programs)

install: build
	rm -rf bin/share
	go run -tags share ./cmd/baton bin/share
	umask 022 && mkdir -p '$(prefix)/bin' && cd bin && find share -type d | while read -r d; do mkdir -p '$(prefix)'/"$$d" || exit; done
	install bin/baton bin/baton-hook '$(prefix)/bin'
	$(remove-man-pages)
	cd bin && find share -type f | while read -r f; do install -m 644 "$$f" '$(prefix)'/"$$f" || exit; done

uninstall:
	rm -f '$(prefix)/bin/baton' '$(prefix)/bin/baton-hook' '$(prefix)/share/bash-completion/completions/baton' \
		'$(prefix)/share/zsh/site-functions/_baton' '$(prefix)/share/fish/vendor_completions.d/baton.fish'
	rm -rf '$(prefix)/share/baton'
	$(remove-man-pages)

# Another program's page may have a name like one of baton's.
remove-man-pages = for f in '$(prefix)'/share/man/man1/baton*.1; do if grep -qs '"baton manual"' "$$f"; then rm "$$f" || exit; fi; done

dist:
	$(if $(stamped)$(VERSION),,$(error git does not describe this folder, so name the release: make dist VERSION=1.2.3))
	rm -rf bin/stage/share
	$(pristine) go run -tags share ./cmd/baton bin/stage/share
	for t in $(TARGETS); do $(pristine) GOOS=$${t%/*} GOARCH=$${t#*/} go build $(TRIMPATH) $(flags) -o bin/stage/$$t/ $(programs) || exit; done
	$(pristine) go run $(flags) ./cmd/dist -stage bin/stage -o '$(DIST)' -maintainer "$$MAINTAINER" $(TARGETS)

# Builds the release again from a clone elsewhere, with another umask and time zone, and compares the two.
reproduce: dist
	d=$$(mktemp -d) && trap 'rm -rf "$$d"' EXIT && umask 077 && git clone -q . "$$d/a clone" && \
		TZ=Pacific/Kiritimati $(MAKE) -C "$$d/a clone" dist DIST="$$d/again" && diff '$(DIST)/SHA256SUMS' "$$d/again/SHA256SUMS"
	@echo 'The two builds are the same, byte for byte.'

test: build .tools/opa
	.tools/opa test --timeout 60s policies packs
	.tools/opa test --timeout 60s policies packs --coverage --threshold 95 >/dev/null
	@: >bin/skipped
	BATON_TEST_SKIPS='$(CURDIR)/bin/skipped' go test -count 1 -timeout 20m ./...
	@cat bin/skipped
	@echo 'The real clients are not driven here: make conformance does that.'

# The packages whose goroutines share state. The race detector needs a C compiler.
race:
	CGO_ENABLED=1 go test -race -count 1 ./engine ./engine/audit ./engine/git ./engine/hook ./engine/resident/... ./engine/workspace

mutants:
	go run ./tests/mutate/golang
	go run ./tests/mutate/rego

lint: .tools/opa .tools/regal .tools/golangci-lint
	go vet ./...
	.tools/golangci-lint run
	.tools/opa check --strict --schema policies/schemas policies
	.tools/opa check --strict --schema policies/schemas/call/schema.json packs
	.tools/regal lint policies packs

# bench and conformance also need Node.js 20 or later, and npm.
bench: build .tools/peer
	go run ./tests/bench -peer '$(CURDIR)/.tools/peer/node_modules/.bin/cc-safety-net'
	go test -run '^$$' -bench . ./...

conformance: build .tools/clients
	BATON_CLIENTS_DIR='$(CURDIR)/.tools/clients' go test -count 1 -v -timeout 15m ./tests/conformance

.tools/peer .tools/clients:
	npm install --no-audit --no-fund --prefix '$@.new' $($(@F))
	mv '$@.new' '$@'

.tools/%:
	GOBIN='$(CURDIR)/.tools' go install $($*)
