package batch

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"

	"bobby/backend/disk"
	"bobby/backend/routine"
	"bobby/backend/sheet"
	"bobby/backend/wire"
)

// notRun is the status of a row that a batch did not come to.
const notRun wire.Status = "notRun"

// results is the file that a batch leaves: the input's columns, status, error, and what was extracted.
// Rows are added as they end, so that a crash loses none, and put in order at the end.
type results struct {
	path      string
	columns   []string
	extracted []string
	file      *os.File
}

func (r *results) header() []string {
	return slices.Concat(r.columns, []string{"status", "error"}, r.extracted)
}

func (r *results) cellsOf(j *job) []string {
	cells := slices.Concat(j.cells, []string{string(j.status), j.problem})
	for _, name := range r.extracted {
		cells = append(cells, j.extracted[name])
	}
	return cells
}

// isResults reports whether a header is that of a results file with these columns of its own at its end.
func isResults(header, extracted []string) bool {
	own := append([]string{"status", "error"}, extracted...)
	return len(header) > len(own) && slices.EqualFunc(header[len(header)-len(own):], own, routine.SameName)
}

// asTyped undoes what keeps a cell from opening as a formula.
func asTyped(cell string) string {
	if bare, marked := strings.CutPrefix(cell, "'"); marked && bytes.Equal(sheet.CSV([][]string{{bare}}), sheet.CSV([][]string{{cell}})) {
		return bare
	}
	return cell
}

// carryOver gives the rows that an earlier run settled what it extracted, which only its results file has.
func (r *results) carryOver(jobs []*job, names []string) {
	text, err := readText(r.path)
	if err != nil {
		return
	}
	earlier, _ := parseTable(text, names) // the rows before a line that a crash cut short still count
	if !isResults(earlier.header, r.extracted) || slices.ContainsFunc(names, func(name string) bool { return earlier.column(name) < 0 }) {
		return
	}
	keyOf := func(status string, value func(name string) string) string {
		for _, name := range names {
			status += "\x00" + value(name)
		}
		return status
	}
	byKey, statusAt := map[string][][]string{}, len(earlier.header)-len(r.extracted)-2
	for _, row := range earlier.rows {
		key := keyOf(row.cells[statusAt], func(name string) string { return asTyped(row.cells[earlier.column(name)]) })
		byKey[key] = append(byKey[key], row.cells[statusAt+1:])
	}
	for _, j := range jobs {
		key := keyOf(string(j.status), func(name string) string { return j.values[name] })
		if found := byKey[key]; len(found) > 0 && j.status != notRun {
			j.problem, j.extracted, byKey[key] = asTyped(found[0][0]), map[string]string{}, found[1:]
			for i, name := range r.extracted {
				j.extracted[name] = asTyped(found[0][i+1])
			}
		}
	}
}

func (r *results) write(jobs []*job, keep func(*job) bool) error {
	rows := [][]string{r.header()}
	for _, j := range jobs {
		if keep(j) {
			rows = append(rows, r.cellsOf(j))
		}
	}
	return disk.WriteFile(r.path, sheet.CSV(rows))
}

func (r *results) open(jobs []*job) (err error) {
	if err = r.write(jobs, func(j *job) bool { return j.status != notRun }); err == nil {
		r.file, err = os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND, disk.FileMode)
	}
	return err
}

func (r *results) add(j *job) error {
	_, err := r.file.Write(bytes.TrimPrefix(sheet.CSV([][]string{r.cellsOf(j)}), sheet.CSV(nil)))
	return err
}

func (r *results) close(jobs []*job) error {
	return errors.Join(r.file.Close(), r.write(jobs, func(*job) bool { return true }))
}
