package redact

import (
	"regexp"
	"sync"
)

var personal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[^\s"'<>@]+@[^\s"'<>@]+|\d(?:[ ./-]?\d){3,}`)
})

// Personal hides what looks like personal data although nobody typed it here:
// email addresses, and numbers of four digits or more.
func Personal(text string) string { return personal().ReplaceAllLiteralString(text, Mark) }
