package runtime

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"bobby/backend/history"
	"bobby/backend/redact"
	"bobby/backend/wire"
)

const maxRowTextRunes = 400

// maxRecordedBytes bounds the texts that a session checks each typed value against.
const maxRecordedBytes = 128 << 10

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

func valuesOf(entered entered) (values *redact.Values, some bool) {
	values = new(redact.Values)
	for _, value := range slices.Concat(entered.texts, entered.choices, entered.passwords) {
		values.AddTyped(value)
		some = some || value != ""
	}
	return values, some
}

// scrubRow makes a row fit for the disk. A refused command's own values are not yet its session's.
func (c *command) scrubRow(row *wire.HistoryRow) {
	own, _ := valuesOf(enteredBy(c.call.Input))
	for _, text := range history.Texts(row) {
		if *text = own.Scrub(redact.URLSecrets(*text)); c.session != nil {
			*text = c.session.forRecord(*text)
		}
		if text != &row.Message {
			*text = redact.Personal(*text)
		}
		if *text = wire.Printable(*text); len([]rune(*text)) > maxRowTextRunes {
			*text = string([]rune(*text)[:maxRowTextRunes]) + "…"
		}
	}
}

// recordedTexts are the latest distinct texts of a session's rows.
type recordedTexts struct {
	mu    sync.Mutex
	lines string
}

// rescrubHistory takes values that were just entered out of the session's earlier
// rows: a purpose, or a control's name, may quote a value that is typed only later.
func (s *session) rescrubHistory(added wire.HistoryRow, entered entered) {
	recorded := &s.recorded
	recorded.mu.Lock()
	defer recorded.mu.Unlock()
	if values, some := valuesOf(entered); some {
		if scrubbed := values.Scrub(recorded.lines); scrubbed != recorded.lines {
			recorded.lines = scrubbed
			s.rt.logError("scrub the history", s.rt.history.Amend(s.id, s.created, func(row *wire.HistoryRow) {
				for _, text := range history.Texts(row) {
					*text = values.Scrub(*text)
				}
			}))
		}
	}
	for _, text := range history.Texts(&added) {
		if !strings.Contains(recorded.lines, *text) {
			recorded.lines += *text + "\n"
		}
	}
	recorded.lines = recorded.lines[max(0, len(recorded.lines)-maxRecordedBytes):]
}
