# build, test, bench, bench-compare and dist need only Go. docs/development.md lists what the others need.

# BENCH picks benchmarks by name. Those named Large take minutes, and run only with LARGE=1.
BENCH ?= .
SKIP := $(if $(LARGE),,Large)
WEB := output/internal/report/web
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64

.PHONY: build test test-external lint bench bench-compare bench-peers dist

build:
	CGO_ENABLED=0 go build -o toposweep .

test:
	go test ./...

# All tests, with those that need Chromium, Python, METIS, Graphviz or Slurm.
test-external:
	go test -tags external ./...

lint:
	go vet -tags external ./...
	GOOS=darwin GOARCH=arm64 go vet ./...
	golangci-lint run
	ruff check .
	mypy --strict --ignore-missing-imports --allow-untyped-calls $$(git ls-files '*.py')
	jupyter nbconvert --log-level ERROR --to script --stdout docs/pareto.ipynb | mypy --strict --ignore-missing-imports --allow-untyped-calls /dev/stdin
	biome lint --error-on-warnings --skip=style/noDescendingSpecificity $(WEB)/*.js $(WEB)/*.css
	tsc -p $(WEB)/jsconfig.json
	shellcheck .ci/run

bench:
	go test ./bench -run '^$$' -bench '$(BENCH)' -skip '$(SKIP)' -benchmem -timeout 0

bench-compare:
	go run ./bench/compare -base '$(BASE)' -bench '$(BENCH)' -skip '$(SKIP)'

bench-peers:
	go run ./bench/peers $(PEERS)

dist: $(PLATFORMS:%=dist-%)

dist-%:
	rm -rf dist/toposweep-$*
	GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) CGO_ENABLED=0 \
		go build -buildvcs=auto -trimpath -ldflags '-s -w' -o dist/toposweep-$*/toposweep .
	cp -R README.md docs dist/toposweep-$*
	tar -C dist -czf dist/toposweep-$*.tar.gz toposweep-$*
	rm -r dist/toposweep-$*
