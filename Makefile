TOOLS := build/tools/node_modules
SCRIPT := backend/browser/script

.PHONY: script
script: $(SCRIPT)/dist/page.js

$(TOOLS)/.package-lock.json: build/tools/package-lock.json
	npm ci --prefix build/tools --no-audit --no-fund

$(SCRIPT)/dist/page.js: $(shell find $(SCRIPT)/src -name '*.ts') $(TOOLS)/.package-lock.json
	$(TOOLS)/.bin/esbuild $(SCRIPT)/src/main.ts --bundle --minify --format=iife --target=es2022 --log-level=warning --outfile=$@
