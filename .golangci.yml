version: "2"
run:
  build-tags: [share]
  allow-parallel-runners: true
linters:
  enable: [bodyclose, errorlint, gocognit, misspell, nilerr, revive, unconvert, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 30
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
