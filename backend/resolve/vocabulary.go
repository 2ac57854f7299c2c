package resolve

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed vocabulary
var vocabularyFiles embed.FS

// A class is the part that a concept plays in a purpose; concepts.toml explains each.
type class string

const (
	classTopic     class = ""
	classField     class = "field"
	classAction    class = "action"
	classQualifier class = "qualifier"
	classGeneric   class = "generic"
	classSoft      class = "soft"
	classOrdinal   class = "ordinal"
	classVerb      class = "verb"
	classRole      class = "role"
	classPlace     class = "place"
	classRelation  class = "relation"
	classStop      class = "stop"
)

// grammatical classes are matched letter for letter: "settings" is not the verb "set".
func (c class) grammatical() bool {
	return c == classVerb || c == classRole || c == classPlace || c == classRelation || c == classStop || c == classOrdinal
}

// A concept is one meaning, however it is spelled. concepts.toml documents the fields.
type concept struct {
	id        string
	spellings []string
	senses    []*sense // those of its id, which carry the thesaurus over to other languages

	Class        class
	Yields       []string
	Accepts      []string
	Includes     []string
	With         map[string]string
	StandsFor    string `toml:"stands_for"`
	Axis         string
	Marked       bool
	Masked       bool
	Commits      bool
	Broad        bool
	Autocomplete []string
	Types        []string
	Roles        []string
	Landmarks    []string
	Symbols      string
	Position     int
	Side         string
	Dismisses    int
}

type lexicon struct {
	*thesaurus
	concepts       map[string]*concept
	bySpelling     map[string][]*concept // keyed by the folded words, joined
	byStem         map[string][]*concept
	byAutocomplete map[string][]*concept
	byType         map[string][]*concept
	solid          map[string]bool
	bySymbol       map[rune][]*concept
}

// vocabulary loads on first use, so a process that ranks nothing pays nothing.
var vocabulary = sync.OnceValue(func() *lexicon {
	loaded, err := loadLexicon(vocabularyFiles)
	if err != nil {
		panic(fmt.Sprintf("resolve: the embedded vocabulary is broken: %v", err))
	}
	return loaded
})

func loadLexicon(files fs.FS) (*lexicon, error) {
	l := &lexicon{
		bySpelling: map[string][]*concept{}, byStem: map[string][]*concept{},
		byAutocomplete: map[string][]*concept{}, byType: map[string][]*concept{}, bySymbol: map[rune][]*concept{}, solid: map[string]bool{},
	}
	if err := decodeFile(files, "vocabulary/concepts.toml", &l.concepts); err != nil {
		return nil, err
	}
	text, err := fs.ReadFile(files, "vocabulary/thesaurus.txt")
	if err != nil {
		return nil, err
	}
	if l.thesaurus, err = parseThesaurus(string(text)); err != nil {
		return nil, fmt.Errorf("thesaurus.txt: %w", err)
	}
	for _, id := range slices.Sorted(maps.Keys(l.concepts)) {
		c := l.concepts[id]
		if c.id = id; !c.Class.grammatical() && c.Class != classSoft {
			c.senses = l.thesaurus.bySpelling[strings.ToLower(id)]
		}
		for _, token := range c.Autocomplete {
			addTo(l.byAutocomplete, token, c)
		}
		for _, inputType := range c.Types {
			addTo(l.byType, inputType, c)
		}
		for _, symbol := range c.Symbols {
			addTo(l.bySymbol, symbol, c)
		}
	}
	languages, err := fs.Glob(files, "vocabulary/??.toml")
	if err != nil {
		return nil, err
	}
	for _, file := range languages {
		if err := l.addLanguage(files, file); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *lexicon) addLanguage(files fs.FS, file string) error {
	var entries map[string]string
	if err := decodeFile(files, file, &entries); err != nil {
		return err
	}
	stemmed := path.Base(file) == "en.toml"
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		c := l.concepts[id]
		if c == nil {
			return fmt.Errorf("%s: %q is not in concepts.toml", file, id)
		}
		for phrase := range strings.SplitSeq(entries[id], ",") {
			l.addPhrase(c, fold(strings.TrimSpace(phrase)), stemmed && !c.Class.grammatical())
		}
	}
	return nil
}

func (l *lexicon) addPhrase(c *concept, phrase string, stemmed bool) {
	// A phrase marked with "=" has inflections that mean something else, as "billing" has in "bill".
	phrase, exact := strings.CutPrefix(phrase, "=")
	// One marked with "!" means something else when it is written apart, as "birth day" does.
	phrase, solid := strings.CutPrefix(phrase, "!")
	addTo(l.bySpelling, strings.Map(keepWordLetters, phrase), c)
	if solid {
		l.solid[phrase] = true
	}
	if stemmed && !exact {
		words := split(phrase)
		addTo(l.byStem, spellStems(words), c)
		if len(words) == 1 {
			phrase = rootOf(words[0])
		}
	}
	c.spellings = append(c.spellings, phrase)
}

// rootOf is the part of a word that its other forms begin with too.
func rootOf(w word) string {
	if strings.HasPrefix(w.text, w.stem) && !strings.HasSuffix(w.stem, "i") {
		return w.stem
	}
	return strings.ToValidUTF8(w.stem[:max(len(w.stem)-1, 1)], "")
}

func keepWordLetters(r rune) rune {
	if inWord(r) {
		return r
	}
	return -1
}

func addTo[Key, Value comparable](index map[Key][]Value, key Key, c Value) {
	if !slices.Contains(index[key], c) {
		index[key] = append(index[key], c)
	}
}

func decodeFile(files fs.FS, name string, into any) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := toml.NewDecoder(file).DisallowUnknownFields().Decode(into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// named returns a concept that the code itself reasons about.
func named(id string) *concept {
	c := vocabulary().concepts[id]
	if c == nil {
		panic(fmt.Sprintf("resolve: concepts.toml lacks %q", id))
	}
	return c
}

func (c *concept) yieldsTo(other *concept) bool {
	return c != other && (slices.Contains(c.Yields, other.id) || (slices.Contains(c.Yields, "*") && !other.Broad))
}

// hasSynonyms is false of the concepts that only gather words of one use, such as verbs.
func (c *concept) hasSynonyms() bool {
	return c.Class != classSoft && c.Class != classVerb && c.Class != classStop && c.Class != classRelation && c.id != "section"
}

// isSomewhere is true of a place that a control can be in or out of.
func (c *concept) isSomewhere() bool { return c.Side != "" || len(c.Landmarks) > 0 }
