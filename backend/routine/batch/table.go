package batch

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bobby/backend/routine"
)

const (
	mostFileBytes = 32 << 20
	mostRows      = 50_000
	// mostTitleRows is how far down the header is looked for.
	mostTitleRows = 50
)

// table is a spreadsheet from its header on, without its empty rows.
type table struct {
	header []string
	rows   []row
}

type row struct {
	line  int
	cells []string
}

func (t table) column(name string) int {
	return slices.IndexFunc(t.header, func(cell string) bool { return routine.SameName(cell, name) })
}

func readText(path string) (string, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return "", errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a plain file")
	case info.Size() > mostFileBytes:
		return "", fmt.Errorf("it is over %d MiB, which is the limit; split it", mostFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil && (!utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0) {
		err = errors.New(`it is not text in UTF-8; save it from the spreadsheet as "CSV UTF-8"`)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}

// parseTable finds the header, which is the first row that has all the names, and so the delimiter too.
func parseTable(text string, names []string) (table, error) {
	var best search
	for _, delimiter := range ",;\t|" {
		if s := findHeader(text, delimiter, names); best.reader == nil || s.beats(best) {
			best = s
		}
	}
	t := table{header: best.header}
	switch missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return t.column(name) >= 0 }); {
	case len(best.header) == 0:
		return t, errors.New("it is empty")
	case len(missing) > 0:
		return t, fmt.Errorf("the header (line %d) has no column %s; it has %.200s", best.line, strings.Join(missing, ", "), strings.Join(t.header, ", "))
	}
	for _, name := range names {
		if (table{header: t.header[t.column(name)+1:]}).column(name) >= 0 {
			return t, fmt.Errorf("the header (line %d) has two columns for %s", best.line, name)
		}
	}
	return t, t.readRows(best.reader, names)
}

// search is the likeliest header under one delimiter, with the reader just after it.
type search struct {
	reader      *csv.Reader
	header      []string
	line, found int
}

func (s search) beats(other search) bool {
	return s.found > other.found || s.found == other.found && len(s.header) > len(other.header)
}

func findHeader(text string, delimiter rune, names []string) search {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	best := search{reader: reader}
	for range mostTitleRows {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if cells = trimmed(cells); err != nil || isEmpty(cells) {
			continue
		}
		s := search{reader: reader, header: cells}
		s.line, _ = reader.FieldPos(0)
		for _, name := range names {
			if (table{header: cells}).column(name) >= 0 {
				s.found++
			}
		}
		if s.found == len(names) {
			return s
		} else if s.beats(best) {
			best = s
		}
	}
	return best
}

func trimmed(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func isEmpty(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

func (t *table) readRows(reader *csv.Reader, names []string) error {
	width := len(t.header)
	for width > 0 && t.header[width-1] == "" {
		width--
	}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("line %d has a quotation mark out of place; put the whole cell in quotation marks, and double those inside it", malformed.StartLine)
		}
		if cells = trimmed(cells); isEmpty(cells) {
			continue
		}
		line, _ := reader.FieldPos(0)
		switch {
		case len(cells) < width:
			return fmt.Errorf("line %d has %d of the header's %d cells; complete it or remove it", line, len(cells), width)
		case len(cells) > len(t.header) && !isEmpty(cells[len(t.header):]):
			return fmt.Errorf("line %d has %d cells, and the header %d; put a cell that holds %q in quotation marks", line, len(cells), len(t.header), reader.Comma)
		case !slices.ContainsFunc(names, func(name string) bool { return !routine.SameName(cells[t.column(name)], name) }) && len(names) > 1:
			return fmt.Errorf("line %d repeats the header; remove it", line)
		case len(t.rows) == mostRows:
			return fmt.Errorf("it has over %d rows, which is the limit; split it", mostRows)
		}
		t.rows = append(t.rows, row{line, append(cells, make([]string, max(len(t.header)-len(cells), 0))...)[:len(t.header)]})
	}
}
