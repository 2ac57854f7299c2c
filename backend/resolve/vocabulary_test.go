package resolve

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestConceptsReferOnlyToEachOther(t *testing.T) {
	concepts := vocabulary().concepts
	for id, c := range concepts {
		others := slices.Concat(c.Yields, c.Includes, c.Accepts, []string{c.StandsFor},
			slices.Collect(maps.Keys(c.With)), slices.Collect(maps.Values(c.With)))
		for _, other := range others {
			if other != "" && other != "*" && concepts[other] == nil {
				t.Errorf("%s refers to the unknown %s", id, other)
			}
		}
		if len(c.spellings) == 0 {
			t.Errorf("no language spells %s", id)
		}
	}
}

func TestEveryLanguageSpellsTheEverydayConcepts(t *testing.T) {
	files, err := fs.Glob(vocabularyFiles, "vocabulary/??.toml")
	if err != nil || len(files) < 9 {
		t.Fatalf("languages: %v, %v", files, err)
	}
	for _, file := range files {
		var entries map[string]string
		if err := decodeFile(vocabularyFiles, file, &entries); err != nil {
			t.Fatal(err)
		}
		for _, id := range []string{"email", "password", "lastName", "phone", "city", "cardNumber", "confirm", "signIn", "close", "reject", "accept"} {
			if entries[id] == "" {
				t.Errorf("%s lacks %s", file, id)
			}
		}
	}
}

func BenchmarkLoadVocabulary(b *testing.B) {
	for b.Loop() {
		if _, err := loadLexicon(vocabularyFiles); err != nil {
			b.Fatal(err)
		}
	}
}

// A misspelt id in term.is would simply never match.
func TestTheCodeNamesOnlyConceptsThatExist(t *testing.T) {
	files, err := filepath.Glob("*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("no source: %v", err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, use := range regexp.MustCompile(`\bhasSense\("([\w ]+)"\)`).FindAllSubmatch(source, -1) {
			if vocabulary().senses[string(use[1])] == nil {
				t.Errorf("%s: thesaurus.txt lacks %s", file, use[1])
			}
		}
		for _, use := range regexp.MustCompile(`\b(?:is|named)\("(\w+)"\)`).FindAllSubmatch(source, -1) {
			if vocabulary().concepts[string(use[1])] == nil {
				t.Errorf("%s: concepts.toml lacks %s", file, use[1])
			}
		}
	}
}
