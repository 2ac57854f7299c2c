// Package script holds the page script, which `make script` bundles from src/.
//
// It runs in an isolated world of every frame, on every engine, so a page can
// neither see it nor change the built-ins that it uses.
package script

import _ "embed" // for Source

// Source defines the global `bobby`; see src/main.ts.
//
//go:embed dist/page.js
var Source string
