package runtime

import (
	"slices"

	"bobby/backend/redact"
	"bobby/backend/wire"
)

// noteTyped learns what an input is about to put into a page.
func (s *session) noteTyped(input any) {
	s.memory.noteTyped(input)
	entered := enteredBy(input)
	for _, value := range slices.Concat(entered.texts, entered.choices) {
		s.typed.AddTyped(value)
	}
	for _, password := range entered.passwords {
		s.conceal(password)
	}
}

// conceal keeps a password, code or card number out of replies and records alike.
func (s *session) conceal(value string) {
	s.concealed.AddSecret(value)
	s.typed.AddTyped(value)
}

// forReply hides the passwords, codes, card numbers and stored secrets in text.
func (s *session) forReply(text string) string {
	return redact.URLSecrets(s.rt.secrets.Scrub(s.concealed.Scrub(text)))
}

// secrets are what forReply hides by value, for screenshots to hide too.
type secrets struct{ s *session }

func (v secrets) Empty() bool { return v.s.concealed.Empty() && v.s.rt.secrets.Empty() }

func (v secrets) Holds(text string) bool {
	return v.s.concealed.Holds(text) || v.s.rt.secrets.Holds(text)
}

// forRecord hides every typed value, for text that outlasts the reply.
func (s *session) forRecord(text string) string { return s.typed.Scrub(s.forReply(text)) }

// scrub makes an outcome fit to leave the runtime.
func (c *command) scrub(outcome wire.Outcome) wire.Outcome {
	if outcome.Error != nil {
		// A fill that never found its field has not learnt whether its value is a password.
		var own redact.Values
		for _, text := range enteredBy(c.call.Input).texts {
			own.AddSecret(text)
		}
		outcome.Error = redact.Deep(outcome.Error, own.Scrub)
	}
	return redact.Deep(outcome, c.session.forReply)
}
