// Package script holds the page script, which `make script` bundles from src/.
//
// It runs in an isolated world of every frame, on every engine, so a page can
// neither see it nor change the built-ins that it uses.
package script

import (
	_ "embed" // for bundle
	"encoding/json"
	"fmt"
	"sync"

	"bobby/backend/resolve"
)

//go:embed dist/page.js
var bundle string

// Source returns the script that defines the global `bobby`; see src/main.ts.
// It is handed the words that mark a field as sensitive, so that there is one vocabulary.
var Source = sync.OnceValue(func() string {
	patterns, _ := json.Marshal(resolve.Sensitive()) // strings always encode
	return fmt.Sprintf("((sensitivePatterns) => {%s\n})(%s);", bundle, patterns)
})
