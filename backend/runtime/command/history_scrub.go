package command

import (
	"regexp"
	"slices"
	"strconv"

	"bobby/backend/history"
	"bobby/backend/redact"
	"bobby/backend/runtime/inputs"
	"bobby/backend/wire"
)

const maxRowTextRunes = 400

var (
	quotation = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	// An address's path and query may hold what a person entered.
	pastTheHost = regexp.MustCompile(`(://[^\s/?#"]*)[/?#][^\s"]+`)
)

// withoutPageWords is a failure's message with no quotation but of what the row holds anyway.
func withoutPageWords(failure *wire.Failure, row wire.HistoryRow) string {
	held := history.Texts(&row)
	message := quotation.ReplaceAllStringFunc(failure.Message, func(quoted string) string {
		if slices.ContainsFunc(held, func(text *string) bool { return strconv.Quote(*text) == quoted }) {
			return redact.Personal(quoted)
		}
		return `"…"`
	})
	return pastTheHost.ReplaceAllString(message, "$1/…")
}

// scrubRow makes a row fit for the disk. A refused command's own values are not yet its session's.
func (c *Command) scrubRow(row *wire.HistoryRow) {
	own, _ := inputs.ValuesOf(inputs.EnteredBy(c.Call.Input))
	for _, text := range history.Texts(row) {
		if *text = own.Scrub(redact.URLSecrets(*text)); c.Session != nil {
			*text = c.Session.ForRecord(*text)
		}
		if text != &row.Message {
			*text = redact.Personal(*text)
		}
		if *text = wire.Printable(*text); len([]rune(*text)) > maxRowTextRunes {
			*text = string([]rune(*text)[:maxRowTextRunes]) + "…"
		}
	}
}
