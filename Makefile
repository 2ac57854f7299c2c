# `make help` lists the targets. Each one installs what it needs first.

BIN      := build/bin
TOOLS    := build/tools/node_modules
SCRIPT   := backend/browser/script
GOLANGCI := build/tools/bin/v2.15.0/golangci-lint
ESLINT   := $(TOOLS)/.bin/eslint --config build/tools/eslint.config.js --max-warnings 0

DESKTOP_TAGS := desktop,production,webkit2_41
# The slow ones come first, so that the quick ones fill the gaps.
PACKAGES     ?= $(addprefix ./backend/,intent runtime e2e desktop/uitest profile browser/driver resolve) ./...
# These only compute, and the race detector makes a picture eight times slower.
UNRACED      := $(patsubst %,-gcflags=%/...=-race=false,image compress hash golang.org/x/image)
FUZZTIME     ?= 20s
PREFIX       ?= $(HOME)/.local

# The property tests draw the same cases on every run; 0 draws new ones.
export RAPID_SEED ?= 1

# Wails uses this framework without naming it.
ifeq ($(shell uname -s),Darwin)
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
else
# Without cgo in net and os/user, the two programs share every compiled package.
# Nothing that bobby calls or serves needs HTTP/2, whose code each running copy would carry.
SHARED_TAGS := netgo,osusergo,nethttpomithttp2
endif

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.PHONY: help run build cli desktop script frontend setup setup-build setup-test setup-lint \
	test test-go test-race test-sdk test-hosts test-grid soak crash fuzz lint lint-go lint-ts lint-cross \
	resolver heal routine-crash routine-grid bench-routine bench bench-issue bench-steps bench-scale bench-setup sdk package install uninstall generate fmt clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## /{printf "  make %-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

run: build ## Set up, build and open the app (serves without a window when there is no display)
	@build/setup.sh browser
	$(BIN)/bobby

build: cli desktop ## Build both programs into build/bin

cli: script ## Build only the static program; needs just Go and Node
	CGO_ENABLED=0 go build -ldflags '-s -w' -tags '$(SHARED_TAGS)' -o $(BIN)/bobby .

desktop: setup-build script frontend
	go build -ldflags '-s -w' -tags $(DESKTOP_TAGS),$(SHARED_TAGS) -o $(BIN)/bobby-desktop .

script: $(SCRIPT)/dist/page.js

$(SCRIPT)/dist/page.js: $(shell find $(SCRIPT)/src -name '*.ts') build/tools/bundle.ts $(TOOLS)/.package-lock.json
	cd build/tools && program=$$(node_modules/.bin/esbuild bundle.ts) && node --input-type=module --eval "$$program"

frontend: frontend/dist/index.html

frontend/dist/index.html: $(shell find frontend -type f -not -path '*/node_modules/*' -not -path 'frontend/dist/*' 2>/dev/null) frontend/node_modules/.package-lock.json
	npm run --prefix frontend --silent build

# Every folder with a lock file is an npm project. No package may run an install script.
NODE_PROJECTS := $(patsubst %/package-lock.json,%,$(shell find backend build frontend sdk -name node_modules -prune -o -name package-lock.json -print 2>/dev/null))
NODE_MODULES  := $(NODE_PROJECTS:%=%/node_modules/.package-lock.json)

%/node_modules/.package-lock.json: %/package-lock.json
	@build/setup.sh toolchain
	npm ci --prefix $* --ignore-scripts --no-audit --no-fund --loglevel=error

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(notdir $(@D))

setup-lint: $(GOLANGCI)

setup: setup-test setup-lint ## Install everything that building, testing and linting need

setup-build:
	@build/setup.sh toolchain window

setup-test: $(NODE_MODULES)
	@build/setup.sh toolchain window browser test

test: test-go test-sdk ## Run every test, against real browsers and the real window

# Tests spend much of their time waiting for a browser, so twice as many packages run as there are cores. The linter does the vetting.
GO_TEST = go test -tags '$(SHARED_TAGS)' -vet=off -p $$((2 * $$(getconf _NPROCESSORS_ONLN))) -timeout 40m

test-go: setup-test build ## Run the Go tests; narrow them with PACKAGES=./backend/memory
	$(GO_TEST) $(PACKAGES)

test-race: setup-test build ## Run the Go tests under the race detector, each on both engines
	BOBBY_TEST_ENGINES=chromium,firefox $(GO_TEST) -race $(UNRACED) $(PACKAGES)

test-sdk: setup-test cli ## Install the packed SDK and test it against a real runtime
	npm test --prefix sdk --silent

test-hosts: setup-test cli ## Run the real Claude Code and Codex against a scripted model
	npm install --prefix build/hosts --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	go test -count=1 -tags hosts ./backend/e2e -run 'RealHost|EarlierInstall'

test-grid: setup-test script ## Test against a real Selenium Grid with two nodes; needs Java and Maven
	@build/setup.sh grid
	build/grid/run.sh go test -count=1 -tags grid ./backend/e2e -run TestGrid

soak: setup-test script ## Run 10,000 commands and look for leaks
	go test ./backend/e2e -v -timeout 0 -run TestSoak -soak-commands 10000

crash: setup-test script ## Kill the runtime at 200 points of a submit
	go test ./backend/e2e -v -timeout 0 -run TestOneSubmitThroughAnyCrash -crash-points 200

fuzz: script ## Run each fuzz target for FUZZTIME (default 20s)
	@for file in $$(grep -rl --include='*_test.go' '^func Fuzz' backend); do \
		for target in $$(grep -oE '^func Fuzz[A-Za-z0-9_]*' $$file | cut -d ' ' -f 2); do \
			echo $$target; go test ./$${file%/*} -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) || exit; done; done

lint: lint-go lint-ts ## Lint and type-check all code

lint-go: $(GOLANGCI) setup-build script frontend
	$(GOLANGCI) run --build-tags $(DESKTOP_TAGS),hosts,grid,$(SHARED_TAGS) $(PACKAGES)

lint-ts: $(NODE_MODULES)
	@for config in $$(find backend build frontend sdk -name node_modules -prune -o -name tsconfig.json -print); do \
		echo "tsc -p $$config"; $(TOOLS)/.bin/tsc --noEmit -p $$config || exit; done
	$(ESLINT) .

lint-cross: script frontend ## Compile and vet for Windows and macOS
	GOOS=windows CGO_ENABLED=0 go vet -tags $(DESKTOP_TAGS) .
	GOOS=darwin CGO_ENABLED=0 go vet .

bench: bench-setup ## Compare bobby with its peers; pass flags in ARGS
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" node bench/run.mjs $(ARGS)

bench-issue: bench-setup ## Compare bobby with two peers on filing an issue in Gitea; needs micromamba
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" node bench/issue.mjs $(ARGS)

bench-steps: bench-setup ## Time each step of the tasks of the applications whose folders are in ARGS
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" node bench/steps.mjs $(ARGS)

bench-scale: bench-setup ## Measure how cost grows with the size of a page, a list or a text, and with concurrent agents
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" node bench/scale.mjs $(ARGS)

heal: setup-test script ## Redesign saved pages 600 times, and count the routine steps that heal; pass -heal-pages DIR or -heal-seed N in ARGS
	go test ./backend/intent -v -timeout 0 -run TestSavedStepsHeal -heal-cases 600 $(ARGS)

routine-crash: bench-setup ## File 200 Gitea issues from a CSV through five kills; needs micromamba
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" node bench/routine-crash.mjs $(ARGS)

routine-grid: bench-setup ## File 50 Gitea issues through a Selenium Grid that loses a node; needs micromamba, Java and Maven
	@build/setup.sh grid
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" build/grid/run.sh node bench/routine-crash.mjs --grid --rows 50 $(ARGS)

bench-routine: bench-setup ## Compare a routine with a Playwright script on Gitea and Oscar, and measure a batch's memory; needs micromamba
	BOBBY_BIN="$(CURDIR)/$(BIN)/bobby" node bench/routine.mjs $(ARGS)

bench-setup: cli bench/node_modules/.package-lock.json
	@build/setup.sh browser

# Applications take some minutes to install once. BOBBY_ACCEPTANCE may name a folder with more of them, and with forms.
resolver: script ## Record the labelled applications, fit the resolver's weights, and report
	@build/setup.sh browser
	go run ./bench/resolver record -acceptance "$(BOBBY_ACCEPTANCE)"
	go run ./bench/resolver train
	go run ./bench/resolver report -aside

sdk: sdk/node_modules/.package-lock.json ## Pack the TypeScript SDK into build/dist
	@mkdir -p build/dist
	npm pack ./sdk --pack-destination build/dist --silent

package: build sdk ## Build a .deb, a tarball and a Windows zip into build/dist
	@build/setup.sh package
	build/package.sh

install: build ## Install for this user, under PREFIX (default ~/.local)
	@build/setup.sh browser
	build/install.sh $(BIN) "$(PREFIX)" "$(DESTDIR)"

uninstall: ## Remove what `make install` installed; bobby's home stays
	build/install.sh --remove "$(PREFIX)" "$(DESTDIR)"

generate: script ## Rewrite the files that are generated from the Go types
	go generate ./...

fmt: $(GOLANGCI) ## Format the Go code
	$(GOLANGCI) fmt

clean: ## Remove what was built
	rm -rf $(BIN) build/dist $(SCRIPT)/dist frontend/dist sdk/dist
