package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const (
	// header is the first line of every file.
	header    = `{"format":1}` + "\n"
	extension = ".jsonl"
)

var errOtherFormat = errors.New("it is damaged, or a later version of bobby wrote it")

// segment is one file of rows, named after the id of the first.
type segment struct {
	path    string
	firstID int64
	size    int64
	// summary is nil until the file is first read for it.
	summary *summary
}

// summary is what the filters offer of a file, and what is wrong with it.
type summary struct {
	agents, sites map[string]bool
	problem       string
}

func newSegment(dir string, firstID int64) *segment {
	return &segment{path: filepath.Join(dir, fmt.Sprintf("%019d%s", firstID, extension)), firstID: firstID}
}

// findSegments lists a directory's files, oldest first, and deletes the drafts that a crash left.
func findSegments(dir string) (segments []*segment, err error) {
	err = disk.WalkFiles(dir, func(path string, info fs.FileInfo) error {
		if strings.HasPrefix(info.Name(), ".") && strings.Contains(info.Name(), extension) {
			return os.Remove(path)
		}
		if id, err := strconv.ParseInt(strings.TrimSuffix(info.Name(), extension), 10, 64); err == nil {
			segments = append(segments, &segment{path: path, firstID: id, size: info.Size()})
		}
		return nil
	})
	slices.SortFunc(segments, func(a, b *segment) int { return cmp.Compare(a.firstID, b.firstID) })
	return segments, err
}

func encode(row wire.HistoryRow) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // a byte search must find a name as it is written
	_ = encoder.Encode(row)      // it holds only text and numbers
	return line.Bytes()
}

func decode(line []byte) (row wire.HistoryRow, ok bool) {
	ok = json.Unmarshal(line, &row) == nil && row.ID > 0
	return row, ok
}

// field finds a text member of a row without decoding the rest, which is most of
// the cost of a search. Quotes inside texts are escaped, so no text can pose as a member.
func field(line []byte, name string) []byte {
	_, rest, _ := bytes.Cut(line, []byte(`"`+name+`":"`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return value
}

func idOf(line []byte) int64 {
	digits, _, _ := bytes.Cut(bytes.TrimPrefix(line, []byte(`{"id":`)), []byte(","))
	id, _ := strconv.ParseInt(string(digits), 10, 64) // a damaged line has none
	return id
}

func (g *segment) append(row wire.HistoryRow) error {
	line, mode := encode(row), os.O_WRONLY|os.O_APPEND
	if g.size == 0 {
		if err := disk.MakeDir(filepath.Dir(g.path)); err != nil {
			return err
		}
		line, mode = append([]byte(header), line...), mode|os.O_CREATE
	}
	file, err := os.OpenFile(g.path, mode, disk.FileMode)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if g.size += int64(len(line)); g.summary != nil {
		g.summary.agents[row.Agent], g.summary.sites[row.Site] = true, true
	}
	return nil
}

// lines returns the file's rows undecoded, oldest first. The last may be cut short.
func (g *segment) lines() ([][]byte, error) {
	data, err := os.ReadFile(g.path)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(data) == 0) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	rows, known := bytes.CutPrefix(data, []byte(header))
	if !known {
		return nil, errOtherFormat
	}
	lines := make([][]byte, 0, bytes.Count(rows, []byte("\n"))+1)
	for line := range bytes.Lines(rows) {
		lines = append(lines, line)
	}
	return lines, nil
}

func (g *segment) summarize() *summary {
	if g.summary != nil {
		return g.summary
	}
	g.summary = &summary{agents: map[string]bool{}, sites: map[string]bool{}}
	lines, err := g.lines()
	if err != nil {
		g.summary.problem = fmt.Sprintf("%s is skipped: %v", g.path, err)
	}
	for _, line := range lines {
		switch {
		case json.Valid(line):
			g.summary.agents[string(field(line, "agent"))], g.summary.sites[string(field(line, "site"))] = true, true
		case bytes.HasSuffix(line, []byte("\n")):
			g.summary.problem = g.path + " has damaged rows, which are skipped"
		}
	}
	return g.summary
}
