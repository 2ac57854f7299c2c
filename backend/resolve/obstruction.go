package resolve

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"
)

// ObstructionWords tell the page script what marks a banner or an overlay. The
// phrases are folded, with their words joined by single spaces.
type ObstructionWords struct {
	// Closers begin the label of a control that closes one.
	Closers []string `json:"closers"`
	// Crosses are the characters that stand for such a control.
	Crosses string `json:"crosses"`
	// Consent are words of a cookie notice.
	Consent []string `json:"consent"`
}

// Obstructions takes the words from the vocabulary; obstruction.toml says how.
func Obstructions() ObstructionWords {
	var rules struct{ Except, Closers string }
	var concepts map[string]*concept
	mustDecode("vocabulary/obstruction.toml", &rules)
	mustDecode("vocabulary/concepts.toml", &concepts)
	except, spellings := labelPhrases(rules.Except), spellingsByConcept()
	phrases := func(lists ...string) []string {
		return slices.DeleteFunc(labelPhrases(lists...), func(phrase string) bool { return slices.Contains(except, phrase) })
	}
	return ObstructionWords{Closers: phrases(spellings["close"], rules.Closers), Crosses: concepts["close"].Symbols, Consent: phrases(spellings["cookie"])}
}

// spellingsByConcept joins each concept's spellings in all languages into one list.
// A first page needs them, and should not wait for the whole vocabulary to be built.
var spellingsByConcept = sync.OnceValue(func() map[string]string {
	languages, _ := fs.Glob(vocabularyFiles, "vocabulary/??.toml") // the pattern is well formed
	all := map[string]string{}
	for _, file := range languages {
		var spellings map[string]string
		mustDecode(file, &spellings)
		for id, list := range spellings {
			all[id] += list + ","
		}
	}
	return all
})

func mustDecode(file string, into any) {
	if err := decodeFile(vocabularyFiles, file, into); err != nil {
		panic(fmt.Sprintf("resolve: the embedded vocabulary is broken: %v", err))
	}
}
