package wire

import (
	"strconv"
	"strings"
)

// Quote writes a page's words for a Failure's message: each text in double
// quotes, escaped so that it can't end them. A text rendering then shows the
// message as the page's, not as bobby's; see Failure.QuotesPage.
func Quote(texts ...string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}

// QuotesPage reports whether the message may hold a page's words, as a Target's name or through Quote.
func (f *Failure) QuotesPage() bool {
	switch f.Code {
	case InvalidRequest, NotFound, AuthenticationFailed, MissingCapability, IdempotencyConflict, BrowserLaunchFailed:
		return false // these quote only the caller or the owner
	default:
		return strings.Contains(f.Message, `"`)
	}
}
