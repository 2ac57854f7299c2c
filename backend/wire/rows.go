package wire

import "strings"

func init() { RegisterEvidence(Rows{}) }

// The defaults of ExtractRows.
const (
	DefaultMaxRows  = 100
	DefaultMaxPages = 1
)

// ExtractRows reads a table, a grid or a list of cards.
type ExtractRows struct {
	Aim
	Columns  []string `json:"columns,omitempty" check:"max=64" doc:"Plain words, such as price or product link. Default: the list's own."`
	MaxRows  int      `json:"maxRows,omitempty" check:"min=1,max=100000" doc:"Default 100."`
	MaxPages int      `json:"maxPages,omitempty" check:"min=1,max=1000" doc:"Default 1. Each press of next or load more, or scroll of an endless list, is another."`
	SaveAs   string   `json:"saveAs,omitempty" check:"max=128" doc:"The name of a CSV file to write in downloads/."`
}

// Validate checks that every column has words, and that the file's name is not a path.
func (e ExtractRows) Validate() error {
	for _, column := range e.Columns {
		if strings.TrimSpace(column) == "" || len(column) > MaxPurposeBytes {
			return Invalid("columns", "must each have 1 to %d bytes", MaxPurposeBytes)
		}
	}
	return checkFileName(e.SaveAs)
}

func checkFileName(name string) error {
	if strings.ContainsAny(name, `/\`) {
		return Invalid("saveAs", "must be a file's name, with no folder").WithRepair("give a name alone; the result has the path")
	}
	return nil
}

// Rows is what a list holds.
type Rows struct {
	Title   string   `json:"title,omitempty" doc:"The list's caption or heading."`
	Columns []string `json:"columns"`
	// Rows has null for an empty cell.
	Rows    [][]*string `json:"rows" doc:"The first five, if they were saved."`
	Count   int         `json:"count"`
	More    bool        `json:"more" doc:"Rows were left."`
	Note    string      `json:"note,omitempty" doc:"Why rows were left."`
	Repeats int         `json:"repeats,omitempty" doc:"How many rows came again on a later page, and are given once."`
	Path    string      `json:"path,omitempty"`
}

// EvidenceKind implements Evidence.
func (Rows) EvidenceKind() string { return "rows" }
