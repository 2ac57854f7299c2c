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
	"bobby/backend/verify"
)

//go:embed dist/page.js
var bundle string

// Source returns the script that defines the global `bobby`; see src/main.ts.
// It is handed the words and tables that Go uses too, so that each stands once; see src/words.ts.
var Source = sync.OnceValue(func() string {
	words := map[string]any{
		"roles": resolve.Roles, "folding": resolve.Folding,
		"sensitive": resolve.Sensitive(), "obstruction": resolve.Obstructions(), "noticeClasses": verify.NoticeClasses(),
	}
	encoded, _ := json.Marshal(words) // strings always encode
	return fmt.Sprintf("((givenWords) => {%s\n})(%s);", bundle, encoded)
})
