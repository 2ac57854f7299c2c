package routine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"bobby/backend/auth"
	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/site"
	"bobby/backend/wire"
)

const (
	mostPerAgent  = 500
	mostFileBytes = 4 << 20
	suffix        = ".json"
)

// Key names a routine.
type Key struct {
	Name  wire.RoutineName
	Agent string
}

// String is the routine's id for the owner, and the name of its files.
func (k Key) String() string {
	if k.Agent == auth.Local {
		return string(k.Name)
	}
	return string(k.Name) + "@" + k.Agent
}

func keyOf(id string) Key {
	name, agent, _ := strings.Cut(id, "@")
	return Key{wire.RoutineName(name), cmp.Or(agent, auth.Local)}
}

// Key names the routine.
func (r *Routine) Key() Key { return Key{r.Name, r.Agent} }

// Store is a home's routines. It reads a file again whenever it has changed,
// so an edit counts at once. It is safe for concurrent use, and its errors are *wire.Failure.
type Store struct {
	dir, runsDir string

	mu   sync.Mutex
	read map[Key]stored
}

type stored struct {
	info    fs.FileInfo
	routine *Routine
	err     error
}

// NewStore touches no file.
func NewStore(home config.Home) *Store {
	return &Store{dir: home.Path("routines"), runsDir: home.Path("routine-runs"), read: map[Key]stored{}}
}

// File is where a routine is kept.
func (s *Store) File(key Key) string { return filepath.Join(s.dir, key.String()+suffix) }

// RowsFile is where the rows that a routine has entered are recorded.
func (s *Store) RowsFile(key Key) string { return filepath.Join(s.runsDir, key.String()+".rows") }

// Keys lists an agent's routines by name, or with "" every agent's.
func (s *Store) Keys(agent string) []Key {
	entries, _ := os.ReadDir(s.dir) // no folder, no routines
	var keys []Key
	for _, entry := range entries {
		id, isJSON := strings.CutSuffix(entry.Name(), suffix)
		if key := keyOf(id); isJSON && key.Name.Validate() == nil && key.String() == id && (agent == "" || key.Agent == agent) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Find is an agent's routine of a name, in any letter case.
func (s *Store) Find(agent string, name wire.RoutineName) (Key, error) {
	for _, key := range s.Keys(agent) {
		if strings.EqualFold(string(key.Name), string(name)) {
			return key, nil
		}
	}
	return Key{}, wire.Fail(wire.NotFound, "you have no routine named %q", name).WithRepair("call routine_list to see yours")
}

// FindAny is the routine that the owner means by NAME or NAME@AGENT.
func (s *Store) FindAny(id string) (Key, error) {
	var namesakes []string
	for _, key := range s.Keys("") {
		if wanted := keyOf(id); key.Agent == wanted.Agent && strings.EqualFold(string(key.Name), string(wanted.Name)) {
			return key, nil
		}
		if strings.EqualFold(string(key.Name), id) {
			namesakes = append(namesakes, key.String())
		}
	}
	switch len(namesakes) {
	case 0:
		return Key{}, wire.Fail(wire.NotFound, "there is no routine named %q", id).WithRepair("see them with `bobby routine list`")
	case 1:
		return keyOf(namesakes[0]), nil
	default:
		return Key{}, wire.Fail(wire.InvalidRequest, "several agents have a routine named %q", id).WithRepair("say which: %s", strings.Join(namesakes, ", "))
	}
}

// Load returns a routine, which callers must not change.
func (s *Store) Load(key Key) (*Routine, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.load(key)
}

func (s *Store) load(key Key) (*Routine, error) {
	info, err := os.Stat(s.File(key))
	if err != nil {
		delete(s.read, key)
		return nil, wire.Fail(wire.NotFound, "the routine %q is gone", key.Name).WithRepair("save it again")
	}
	known, wasRead := s.read[key]
	if !wasRead || !info.ModTime().Equal(known.info.ModTime()) || info.Size() != known.info.Size() || !os.SameFile(info, known.info) {
		known = stored{info: info}
		if known.routine, err = readFile(s.File(key), info.Size()); err != nil {
			known.err = wire.Fail(wire.InvalidRequest, "the routine in %s cannot be used: %v", s.File(key), err).WithRepair("mend the file, or save the routine again")
		} else {
			known.routine.Name, known.routine.Agent = key.Name, key.Agent
		}
		s.read[key] = known
	}
	return known.routine, known.err
}

func readFile(path string, size int64) (*Routine, error) {
	if size > mostFileBytes {
		return nil, fmt.Errorf("it is over %d MiB", mostFileBytes>>20)
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := &Routine{source: source}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(source, []byte("\uFEFF"))))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(r)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(source[:min(int(syntax.Offset), len(source))], []byte("\n")), err)
	}
	// A later format may have fields that this release does not know.
	if err == nil || r.Version > Version {
		err = r.check()
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Save writes a routine, in place of the agent's own of that name.
func (s *Store) Save(r *Routine) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, err := s.Find(r.Agent, r.Name); err == nil {
		r.Name = earlier.Name
	} else if len(s.Keys(r.Agent)) >= mostPerAgent {
		return wire.Fail(wire.ResourceExhausted, "you have %d routines, which is the limit", mostPerAgent).WithRepair("ask the owner to remove some")
	}
	return writeJSON(s.File(r.Key()), r)
}

func writeJSON(path string, value any) error {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	if err == nil {
		err = disk.WriteFile(path, file.Bytes())
	}
	return diskFailure(err)
}

func diskFailure(err error) error {
	if err == nil {
		return nil
	}
	return wire.Fail(wire.ResourceExhausted, "the routine's files cannot be changed: %v", err).WithRepair("ask the owner to run `bobby doctor`")
}

// Replace gives a routine other steps, unless its file has changed since it was loaded.
func (s *Store) Replace(loaded *Routine, steps []Step) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now, _ := s.load(loaded.Key()); now == nil || !bytes.Equal(now.source, loaded.source) {
		return nil
	}
	changed := *loaded
	changed.Steps = steps
	return writeJSON(s.File(loaded.Key()), changed)
}

func (s *Store) filesOf(key Key) []string {
	return []string{s.File(key), s.RowsFile(key), s.resultsFile(key)}
}

// Remove erases a routine and the record of its runs.
func (s *Store) Remove(key Key) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.remove(key)
}

func (s *Store) remove(key Key) error {
	delete(s.read, key)
	for _, file := range s.filesOf(key) {
		if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return diskFailure(err)
		}
	}
	return diskFailure(disk.SyncDir(s.dir))
}

// Rename gives a routine another name. Through a crash, each name that exists has the record of its rows.
func (s *Store) Rename(key Key, name wire.RoutineName) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.Find(key.Agent, name); err == nil {
		return wire.Invalid("name", "is taken").WithRepair("choose one that differs by more than letter case")
	}
	renamed := s.filesOf(Key{name, key.Agent})
	for i, file := range slices.Backward(s.filesOf(key)) {
		data, err := os.ReadFile(file)
		if err == nil {
			err = disk.WriteFile(renamed[i], data)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return diskFailure(err)
		}
	}
	return s.remove(key)
}

var namedSite = regexp.MustCompile(`"(https?://[^/?#"]+)`)

// SitesOf lists the sites that a routine's file names. It reads the text, so that it serves for a file that was edited or is broken.
func (s *Store) SitesOf(key Key) []string {
	source, _ := os.ReadFile(s.File(key)) // a file that is gone names none
	sites := []string{}
	for _, found := range namedSite.FindAllSubmatch(source, -1) {
		if key := site.Key(string(found[1])); key != "" && !slices.Contains(sites, key) {
			sites = append(sites, key)
		}
	}
	return sites
}

// StartingAt names the agent's routines whose first address is a page, each with its inputs.
func (s *Store) StartingAt(agent, address string) []string {
	var offers []string
	for _, key := range s.Keys(agent) {
		if r, err := s.Load(key); err == nil && r.startsAt(address) {
			offers = append(offers, fmt.Sprintf("%s(%s)", r.Name, strings.Join(r.InputNames(), ", ")))
		}
	}
	return offers
}
