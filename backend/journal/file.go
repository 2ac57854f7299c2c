package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"bobby/backend/disk"
)

// The file is a header line, then one record a line; each line starts with its
// checksum. A later record of an entry replaces the earlier. The header says
// how many bytes were synced, which tells a file that was cut short from one
// whose last write was interrupted.
const (
	formatVersion = 1
	headerFormat  = "bobby-journal %04d synced %016d"
	checksumWidth = len("01234567 ")
)

// record is one line.
type record struct {
	Entry  *Entry  `json:"entry,omitempty"`
	Damage *Damage `json:"damage,omitempty"`
}

func seal(text []byte) []byte {
	return fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(text), text)
}

func unseal(line []byte) (text []byte, ok bool) {
	if len(line) <= checksumWidth {
		return nil, false
	}
	text = line[checksumWidth : len(line)-1]
	return text, bytes.Equal(line, seal(text))
}

func header(synced int) []byte { return seal(fmt.Appendf(nil, headerFormat, formatVersion, synced)) }

func (r record) line() ([]byte, error) {
	text, err := json.Marshal(r)
	return seal(text), err
}

// contents is what could be read of a file.
type contents struct {
	records []record
	// lost means that synced bytes are missing or wrong; soiled, that later ones are.
	lost, soiled bool
	// torn means that the last write was interrupted, which is no damage.
	torn bool
}

func parse(data []byte) (contents, error) {
	var found contents
	version, synced, offset := 0, 0, 0
	for line := range bytes.Lines(data) {
		text, sound := unseal(line)
		var next record
		switch {
		case offset == 0:
			if _, err := fmt.Sscanf(string(text), headerFormat, &version, &synced); err != nil || !sound {
				found.lost = true
			} else if version > formatVersion {
				return found, fmt.Errorf("it has format %d, and this bobby reads up to %d; use the newer bobby", version, formatVersion)
			}
		case sound && json.Unmarshal(text, &next) == nil:
			found.records = append(found.records, next)
		case offset < synced:
			found.lost = true
		case bytes.HasSuffix(line, []byte("\n")):
			found.soiled = true
		default:
			found.torn = true
		}
		offset += len(line)
	}
	found.lost = found.lost || len(data) == 0 || len(data) < synced
	return found, nil
}

// logFile appends to the journal's file.
type logFile struct {
	file         *os.File
	size, synced int
	lines        int
}

func openLog(path string, size, lines int) (*logFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, disk.FileMode)
	return &logFile{file: file, size: size, synced: size, lines: lines}, err
}

// append leaves the file as it was if it fails, so a full disk does no damage.
func (l *logFile) append(r record, sync bool) error {
	line, err := r.line()
	if err != nil {
		return err
	}
	if _, err = l.file.WriteAt(line, int64(l.size)); err == nil && sync {
		err = l.sync(l.size + len(line))
	}
	if err != nil {
		_, restored := l.file.WriteAt(header(l.synced), 0)
		return errors.Join(err, restored, l.file.Truncate(int64(l.size)))
	}
	l.size += len(line)
	l.lines++
	return nil
}

func (l *logFile) sync(size int) error {
	if _, err := l.file.WriteAt(header(size), 0); err != nil {
		return err
	}
	if err := l.file.Sync(); err != nil {
		return err
	}
	l.synced = size
	return nil
}

func (l *logFile) close() error {
	var err error
	if l.size > l.synced {
		err = l.sync(l.size)
	}
	return errors.Join(err, l.file.Close())
}

// encode returns a whole file.
func encode(records []record) ([]byte, error) {
	data := header(0)
	for _, r := range records {
		line, err := r.line()
		if err != nil {
			return nil, err
		}
		data = append(data, line...)
	}
	copy(data, header(len(data)))
	return data, nil
}
