package batch

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const recordVersion = 1

// sending is the state of a try from just before its first submit until its outcome is known.
const sending wire.Status = "sending"

// line is one line of a record. The first has the version and the key; each of the others, a set of names or a try.
type line struct {
	Version int    `json:"version,omitempty"`
	Key     string `json:"key,omitempty"`
	// Names are the inputs that the rows after it are known by.
	Names []string `json:"names,omitzero"`
	// Try is the id of the try's workflow, and Row the digest of its values.
	Try    string      `json:"try,omitempty"`
	Row    string      `json:"row,omitempty"`
	Status wire.Status `json:"status,omitempty"`
}

// record is what a routine's batches have sent, as keyed digests. A try's last line counts.
type record struct {
	key      []byte
	nameSets [][]string
	// tries are the earlier runs', by row and oldest first.
	tries map[string][]line

	mu   sync.Mutex
	file *os.File
}

func openRecord(path string, names []string) (*record, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, _ = json.Marshal(line{Version: recordVersion, Key: rand.Text()}) // a line always encodes
		data = append(data, '\n')
		err = disk.WriteFile(path, data)
	}
	if err != nil {
		return nil, err
	}
	// A line that a crash cut short was not followed by its submit.
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	r := &record{tries: map[string][]line{}}
	if err := r.read(data); err != nil {
		return nil, fmt.Errorf("the record of entered rows, %s, %w, so it is not known which rows were sent; "+
			"remove the entered rows from your file, and then that record", path, err)
	}
	if err := os.Truncate(path, int64(len(data))); err != nil {
		return nil, err
	}
	if r.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, disk.FileMode); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.nameSets, func(known []string) bool { return slices.Equal(known, names) }) {
		r.nameSets = append(r.nameSets, names)
		if err := r.add(line{Names: names}, true); err != nil {
			return nil, errors.Join(err, r.close())
		}
	}
	return r, nil
}

func (r *record) read(data []byte) error {
	for text := range bytes.Lines(data) {
		var l line
		switch err := json.Unmarshal(text, &l); {
		case err == nil && r.key == nil && l.Version > recordVersion:
			return errors.New("is from a later release")
		case err == nil && r.key == nil && l.Key != "":
			r.key = []byte(l.Key)
		case err == nil && l.Names != nil:
			r.nameSets = append(r.nameSets, l.Names)
		case err == nil && l.Try != "" && l.Row != "":
			r.tries[l.Row] = append(slices.DeleteFunc(r.tries[l.Row], func(earlier line) bool { return earlier.Try == l.Try }), l)
		default:
			return errors.New("is damaged")
		}
	}
	if r.key == nil {
		return errors.New("is damaged")
	}
	return nil
}

// identityOf is a row's values of some inputs, as one text. It is "" if the row lacks one.
func identityOf(label string, names []string, values wire.RoutineInputs) string {
	parts := []string{label}
	for _, name := range names {
		value, present := values[name]
		if !present {
			return ""
		}
		parts = append(parts, name, norm.NFC.String(value))
	}
	text, _ := json.Marshal(parts) // strings always encode
	return string(text) + "\n"
}

// digest stands for a row's identity on disk.
func (r *record) digest(label string, names []string, values wire.RoutineInputs) string {
	identity := identityOf(label, names, values)
	if identity == "" {
		return ""
	}
	mac := hmac.New(sha256.New, r.key)
	mac.Write([]byte(identity))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// claim takes, for one row, an earlier try of its values that passes a test. Each try stands for one row, so equal rows stay apart.
// Rows from before the routine gained an input are known by the inputs that it had then.
func (r *record) claim(label string, values wire.RoutineInputs, test func(line) bool) (line, bool) {
	for _, names := range slices.Backward(r.nameSets) {
		row := r.digest(label, names, values)
		if at := slices.IndexFunc(r.tries[row], test); at >= 0 {
			try := r.tries[row][at]
			r.tries[row] = slices.Delete(r.tries[row], at, at+1)
			return try, true
		}
	}
	return line{}, false
}

// add writes a line. One that is lost without a sync leaves its row in doubt, which errs on the safe side.
func (r *record) add(l line, sync bool) error {
	data, _ := json.Marshal(l) // a line always encodes
	r.mu.Lock()
	defer r.mu.Unlock()
	_, err := r.file.Write(append(data, '\n'))
	if err == nil && sync {
		err = r.file.Sync()
	}
	return err
}

func (r *record) close() error { return errors.Join(r.file.Sync(), r.file.Close()) }
