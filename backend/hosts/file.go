package hosts

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"
	"unicode/utf8"

	"bobby/backend/disk"
)

var byteOrderMark = []byte("\ufeff")

// configFile is a host's config as it was read.
type configFile struct {
	path   string
	info   fs.FileInfo // nil when there is no file yet
	mark   []byte
	body   []byte
	entry  map[string]any // bobby's; nil when there is none
	others string         // everything else, in a form that can be compared
}

func readConfig(h host) (configFile, error) {
	file := configFile{path: h.file}
	text, err := os.ReadFile(h.file)
	if err == nil {
		file.info, err = os.Stat(h.file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, fmt.Errorf("it cannot be read (%w)", errors.Unwrap(err))
	}
	if !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return file, errors.New("it is not saved as UTF-8")
	}
	file.body = bytes.TrimPrefix(text, byteOrderMark)
	file.mark = text[:len(text)-len(file.body)]
	file.entry, file.others, err = split(h, file.body)
	return file, err
}

// split parses a document into bobby's entry and the rest.
func split(h host, doc []byte) (entry map[string]any, others string, err error) {
	values, err := h.format.decode(doc)
	if err != nil {
		return nil, "", err
	}
	servers, ok := values[h.servers].(map[string]any)
	if !ok && values[h.servers] != nil {
		return nil, "", fmt.Errorf("its %s is not a table of named servers", h.servers)
	}
	entry, ok = servers[serverName].(map[string]any)
	if !ok && servers[serverName] != nil {
		return nil, "", fmt.Errorf("its %s.%s is not a server's settings", h.servers, serverName)
	}
	servers = maps.Clone(servers)
	delete(servers, serverName)
	delete(values, h.servers)
	return entry, fmt.Sprint(values, servers), nil
}

// checkEdit refuses an edit that would change anything but bobby's entry, or a
// file that its owner has made read-only.
func (f configFile) checkEdit(h host, body []byte) error {
	if _, others, err := split(h, body); err != nil || others != f.others {
		return errors.New("it is written in a way that bobby cannot edit safely")
	}
	if f.info != nil && f.info.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return nil
}

// replace copies the old file aside and writes the new one. The copy is
// owner-only, since other servers' entries often hold keys.
func (f configFile) replace(body []byte) (backup string, err error) {
	text := slices.Concat(f.mark, body)
	if f.info == nil {
		return "", disk.WriteFile(f.path, text)
	}
	stamp := time.Now().Format("20060102-150405")
	backup = fmt.Sprintf("%s.%s.bak", f.path, stamp)
	for n := 2; exists(backup); n++ {
		backup = fmt.Sprintf("%s.%s-%d.bak", f.path, stamp, n)
	}
	old := slices.Concat(f.mark, f.body)
	if err := disk.WriteFile(backup, old); err != nil {
		return "", err
	}
	if now, err := os.ReadFile(f.path); err != nil || !bytes.Equal(now, old) {
		return backup, errors.New("another program changed it just now; try again")
	}
	if err := disk.WriteFile(f.path, text); err != nil {
		return backup, err
	}
	return backup, os.Chmod(f.path, f.info.Mode().Perm())
}
