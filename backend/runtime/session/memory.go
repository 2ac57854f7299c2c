package session

import (
	"path/filepath"
	"slices"
	"sync/atomic"

	"bobby/backend/memory"
	"bobby/backend/runtime/inputs"
)

// Memory is a session's way to its profile's store.
type Memory struct {
	Store *memory.Store // nil for a profile that does not remember
	Typed memory.Typed
}

// pageMemory is what was last seen on a page.
type pageMemory struct {
	Seen atomic.Pointer[memory.Observation]
}

func (s *Session) openMemory() {
	s.Memory.Typed.Concealed = func(text string) bool { return s.ForReply(text) != text }
	if s.Lease.Memory == "" {
		return
	}
	var err error
	if s.Memory.Store, err = s.rt.Memory().Store(s.Lease.Memory); err == nil {
		s.Memory.Store.Warm()
	}
	s.rt.LogError("find a profile's memory", err)
}

// noteTyped is given every input before it runs.
func (m *Memory) noteTyped(input any) {
	entered := inputs.EnteredBy(input)
	for _, value := range slices.Concat(entered.Texts, entered.Choices) {
		m.Typed.Add(value)
	}
	for _, choice := range entered.Choices {
		m.Typed.Add(filepath.Base(choice)) // all that a page shows of an upload
	}
}

// PriorChallenge is the kind of challenge last seen at a URL's site, if any.
func (s *Session) PriorChallenge(url string) string {
	if s.Memory.Store == nil {
		return ""
	}
	return s.Memory.Store.Challenge(url)
}

// NoteChallenge remembers the kind of challenge that a URL's site shows.
func (s *Session) NoteChallenge(url, kind string) {
	if s.Memory.Store != nil {
		s.rt.LogError("remember a challenge", s.Memory.Store.NoteChallenge(url, kind))
	}
}
