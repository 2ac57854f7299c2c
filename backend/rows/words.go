package rows

import (
	"regexp"
	"slices"
	"strings"
)

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	aWord     = regexp.MustCompile(`[\pL\pM\pN]+|#`)

	// filler says nothing of which list or column is meant.
	filler = wordsOf("a an the of in on for from with to and or by all every each its their this that these is are as per get read export extract " +
		"collect save download list listed listing table grid row card data page entry column field value text shown show csv")

	// synonyms are words that lists use for the same column.
	synonyms = groupsOf(
		"name title heading headline subject summary", "price cost amount", "quantity qty count units", "number no num # id", "status state",
		"author creator poster reporter opener writer", "owner assignee assigned", "date time when day", "created opened added posted published",
		"modified updated changed edited", "description desc detail summary excerpt", "tag label", "category type kind class", "email mail",
		"phone telephone tel mobile", "stock availability available inventory", "rating star score", "sku upc code", "customer client buyer",
		"company organization organisation employer", "location city place town", "image picture photo thumbnail img", "total sum",
	)
)

// wordsOf splits text and identifiers alike into lower-case, singular words.
func wordsOf(text string) []string {
	words := aWord.FindAllString(strings.ToLower(camelHump.ReplaceAllString(text, "$1 $2")), -1)
	for i, word := range words {
		switch {
		case len(word) > 4 && strings.HasSuffix(word, "ies"):
			words[i] = strings.TrimSuffix(word, "ies") + "y"
		case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "xes"):
			words[i] = strings.TrimSuffix(word, "es")
		case len(word) > 3 && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us"):
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

func without(words, dropped []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(dropped, word) })
}

func groupsOf(lines ...string) (groups [][]string) {
	for _, line := range lines {
		groups = append(groups, wordsOf(line))
	}
	return groups
}

const synonymWorth = 0.7

// likeness is 1 if the word is among the others, less if a synonym is, and else 0.
func likeness(word string, others []string) float64 {
	if slices.Contains(others, word) {
		return 1
	}
	for _, group := range synonyms {
		if slices.Contains(group, word) && slices.ContainsFunc(others, func(other string) bool { return slices.Contains(group, other) }) {
			return synonymWorth
		}
	}
	return 0
}
