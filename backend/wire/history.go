package wire

import "time"

// The owner's calls on the history of commands.
var (
	OpHistory       = Op[HistoryQuery, History]{Name: "History"}
	OpHistoryExport = Op[HistoryExport, HistoryExported]{Name: "HistoryExport"}
)

// HistoryRow is one command that an agent made. It holds no typed value.
type HistoryRow struct {
	ID         int64            `json:"id" doc:"Later rows have greater ids."`
	Time       time.Time        `json:"time"`
	Agent      string           `json:"agent"`
	Tool       string           `json:"tool"`
	Site       string           `json:"site"`
	Status     Status           `json:"status"`
	Code       Code             `json:"code,omitempty"`
	Message    string           `json:"message,omitempty" doc:"Why it did not complete, without the page's words."`
	Purpose    string           `json:"purpose,omitempty"`
	Controls   []HistoryControl `json:"controls,omitempty"`
	DurationMs int64            `json:"durationMs"`
	SessionID  string           `json:"sessionId,omitempty"`
	Profile    string           `json:"profile,omitempty"`
	Refused    bool             `json:"refused,omitempty" doc:"It was turned away before it ran."`
	Replayed   bool             `json:"replayed,omitempty" doc:"Its idempotency key answered it, and nothing ran."`
	CommandID  string           `json:"commandId,omitempty" doc:"Of an unconfirmed submit."`
	Verdict    Verdict          `json:"verdict,omitempty" doc:"How an unconfirmed submit was settled."`
}

// HistoryControl is a control that a command chose.
type HistoryControl struct {
	Role           string         `json:"role,omitempty"`
	Name           string         `json:"name,omitempty"`
	ResolutionPath ResolutionPath `json:"resolutionPath"`
}

// HistoryOutcome narrows the history by how commands ended: a Status, or one of the values below.
type HistoryOutcome string

// The outcomes that are not statuses.
const (
	// OutcomeProblems is every status but completed.
	OutcomeProblems HistoryOutcome = "problems"
	OutcomeRefused  HistoryOutcome = "refused"
)

// Enum lists every outcome.
func (HistoryOutcome) Enum() []HistoryOutcome {
	outcomes := []HistoryOutcome{OutcomeProblems, OutcomeRefused}
	for _, status := range Status("").Enum() {
		outcomes = append(outcomes, HistoryOutcome(status))
	}
	return outcomes
}

// HistoryFilter keeps the rows that match all that it sets.
type HistoryFilter struct {
	Agent       string         `json:"agent,omitempty" check:"max=128"`
	Site        string         `json:"site,omitempty" check:"max=8192" doc:"A site key, a domain or a URL."`
	Outcome     HistoryOutcome `json:"outcome,omitempty"`
	SessionID   string         `json:"sessionId,omitempty" check:"max=128"`
	Search      string         `json:"search,omitempty" check:"max=256" doc:"Words that must all be in the row, in any letter case."`
	SearchTools []string       `json:"searchTools,omitempty" check:"max=128" doc:"Tools that match the search by the name that the window shows."`
}

// HistoryQuery asks for one page of the history.
type HistoryQuery struct {
	HistoryFilter
	Before int64 `json:"before,omitempty" doc:"Only the rows with a smaller id."`
	Limit  int   `json:"limit" check:"required,min=1,max=10000"`
}

// History is one page of rows, newest first.
type History struct {
	Rows     []HistoryRow `json:"rows"`
	More     bool         `json:"more" doc:"Older rows match too."`
	Days     int          `json:"days" doc:"How long rows are kept; 0 keeps none."`
	Agents   []string     `json:"agents" doc:"Of the whole history, whatever the filter."`
	Sites    []string     `json:"sites" doc:"Of the whole history, whatever the filter."`
	Problems []string     `json:"problems,omitempty" doc:"What could not be read or written."`
}

// HistoryFormat is a kind of file that the history is exported as.
type HistoryFormat string

// The formats, which are also the files' extensions.
const (
	HistoryCSV  HistoryFormat = "csv"
	HistoryJSON HistoryFormat = "json"
)

// Enum lists every format.
func (HistoryFormat) Enum() []HistoryFormat { return []HistoryFormat{HistoryCSV, HistoryJSON} }

// HistoryExport writes every row that matches to a new file in a folder.
type HistoryExport struct {
	HistoryFilter
	Format HistoryFormat `json:"format" check:"required"`
	Folder string        `json:"folder" check:"required,min=1,max=4096"`
}

// HistoryExported is the file that was written.
type HistoryExported struct {
	Path string `json:"path"`
	Rows int    `json:"rows"`
}
