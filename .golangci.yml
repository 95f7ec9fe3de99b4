version: "2"
run:
  build-tags: [external]
linters:
  default: standard
  enable: [errorlint, gocognit, misspell, revive, unconvert, unparam, usetesting]
  settings:
    gocognit:
      min-complexity: 40
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
