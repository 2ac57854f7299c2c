// Package sheet writes CSV files for spreadsheets.
//
// No cell opens as a formula, whoever wrote its text, and letters outside ASCII
// open as they were written.
package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
)

// byteOrderMark is what makes Excel read a file as UTF-8.
const byteOrderMark = "\uFEFF"

var (
	// Some spreadsheets trim a cell first, and some take the full-width signs too.
	startsFormula = regexp.MustCompile(`^(?:[\t\r]|[\s\pZ]*[-+=@＝＋－＠])`)
	// A lone dash and an amount such as -1,200.50 or +3% compute nothing.
	harmless = regexp.MustCompile(`^(?:-|[-+]\p{Sc}?\d[\d.,]* ?[%\p{Sc}]?)$`)
)

// CSV returns the rows as a file. A cell that would start a formula gets an apostrophe before it.
func CSV(rows [][]string) []byte {
	file := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(file)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = cell; startsFormula.MatchString(cell) && !harmless.MatchString(cell) {
				cells[i] = "'" + cell
			}
		}
		_ = writer.Write(cells) // a buffer takes everything
	}
	writer.Flush()
	return file.Bytes()
}
