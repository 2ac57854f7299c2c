package routine

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"bobby/backend/wire"
)

const mostResults = 10

// Results are how a routine's runs have ended: counts and times, and nothing that was entered or read.
type Results struct {
	Version int `json:"version"`
	wire.RoutineCounts
	Latest []wire.RoutineResult `json:"latest"`
}

func (s *Store) resultsFile(key Key) string { return filepath.Join(s.runsDir, key.String()+suffix) }

// Results of a routine that never ran, or whose counts cannot be read, are empty.
func (s *Store) Results(key Key) Results {
	results := Results{Version: Version, Latest: []wire.RoutineResult{}}
	if data, err := os.ReadFile(s.resultsFile(key)); err == nil {
		_ = json.Unmarshal(data, &results)
	}
	return results
}

// AddResult counts a run or a batch, unless its routine has been removed meanwhile.
func (s *Store) AddResult(key Key, result wire.RoutineResult) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r, _ := s.load(key); r == nil {
		return nil
	}
	results := s.Results(key)
	results.Completed += result.Completed
	results.Failed += result.Failed
	results.Doubtful += result.Doubtful
	result.At = time.Now().UTC()
	results.Latest = append([]wire.RoutineResult{result}, results.Latest[:min(len(results.Latest), mostResults-1)]...)
	return writeJSON(s.resultsFile(key), results)
}

// Describe is a routine with its counts, or with the problem that its file has.
func (s *Store) Describe(key Key) wire.Routine {
	r, err := s.Load(key)
	if err != nil {
		return wire.Routine{Name: key.Name, Inputs: []string{}, Steps: []string{}, Problem: wire.FailureOf(err).Message}
	}
	described := r.Describe()
	described.RoutineCounts = s.Results(key).RoutineCounts
	return described
}
