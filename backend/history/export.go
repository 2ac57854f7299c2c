package history

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"bobby/backend/sheet"
	"bobby/backend/wire"
)

var columns = []string{
	"time", "agent", "tool", "site", "status", "code", "message", "purpose", "controls",
	"durationMs", "sessionId", "profile", "refused", "replayed", "verdict",
}

// CSV writes rows for a spreadsheet.
func CSV(rows []wire.HistoryRow) []byte {
	cells := [][]string{columns}
	for _, row := range rows {
		cells = append(cells, []string{
			row.Time.Format(time.RFC3339), row.Agent, row.Tool, row.Site, string(row.Status), string(row.Code), row.Message,
			row.Purpose, ControlNames(row), strconv.FormatInt(row.DurationMs, 10), row.SessionID, row.Profile,
			strconv.FormatBool(row.Refused), strconv.FormatBool(row.Replayed), string(row.Verdict),
		})
	}
	return sheet.CSV(cells)
}

// ControlNames lists a row's controls in one line.
func ControlNames(row wire.HistoryRow) string {
	names := make([]string, len(row.Controls))
	for i, control := range row.Controls {
		names[i] = cmp.Or(control.Name, control.Role)
	}
	return strings.Join(names, "; ")
}
