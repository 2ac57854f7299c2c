package session

import (
	"strings"
	"sync"

	"bobby/backend/history"
	"bobby/backend/runtime/inputs"
	"bobby/backend/wire"
)

// maxRecordedBytes bounds the texts that a session checks each typed value against.
const maxRecordedBytes = 128 << 10

// recordedTexts are the latest distinct texts of a session's rows.
type recordedTexts struct {
	mu    sync.Mutex
	lines string
}

// RescrubHistory takes values that were just entered out of the session's earlier
// rows: a purpose, or a control's name, may quote a value that is typed only later.
func (s *Session) RescrubHistory(added wire.HistoryRow, entered inputs.Entered) {
	recorded := &s.recorded
	recorded.mu.Lock()
	defer recorded.mu.Unlock()
	if values, some := inputs.ValuesOf(entered); some {
		if scrubbed := values.Scrub(recorded.lines); scrubbed != recorded.lines {
			recorded.lines = scrubbed
			s.rt.LogError("scrub the history", s.rt.History().Amend(s.ID, s.created, func(row *wire.HistoryRow) {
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
