package session

import (
	"slices"

	"bobby/backend/redact"
	"bobby/backend/runtime/inputs"
	"bobby/backend/wire"
)

// NoteTyped learns what an input is about to put into a page.
func (s *Session) NoteTyped(input any) {
	s.Memory.noteTyped(input)
	entered := inputs.EnteredBy(input)
	for _, value := range slices.Concat(entered.Texts, entered.Choices) {
		s.Typed.AddTyped(value)
	}
	for _, password := range entered.Passwords {
		s.Conceal(password)
	}
}

// Conceal keeps a password, code or card number out of replies and records alike.
func (s *Session) Conceal(value string) {
	s.concealed.AddSecret(value)
	s.Typed.AddTyped(value)
}

// ForReply hides the passwords, codes, card numbers and stored secrets in text.
func (s *Session) ForReply(text string) string {
	return redact.URLSecrets(s.rt.Secrets.Scrub(s.concealed.Scrub(text)))
}

// secrets are what forReply hides by value, for screenshots to hide too.
type secrets struct{ s *Session }

func (v secrets) Empty() bool { return v.s.concealed.Empty() && v.s.rt.Secrets.Empty() }

func (v secrets) Holds(text string) bool {
	return v.s.concealed.Holds(text) || v.s.rt.Secrets.Holds(text)
}

// ForRecord hides every typed value, for text that outlasts the reply.
func (s *Session) ForRecord(text string) string { return s.Typed.Scrub(s.ForReply(text)) }

// ScrubEvent hides every value typed in the session so far.
func (s *Session) ScrubEvent(event wire.Event) wire.Event {
	event.Purpose = s.ForRecord(event.Purpose)
	event.Error = redact.Deep(event.Error, s.ForRecord)
	event.Evidence = redact.Deep(event.Evidence, s.ForRecord)
	return event
}

// HoldsSecret reports whether text has a concealed value in it.
func (s *Session) HoldsSecret(text string) bool { return s.ForReply(text) != text }
