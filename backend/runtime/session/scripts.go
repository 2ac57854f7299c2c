package session

import "bobby/backend/wire"

// A session takes an agent's scripts or stored secrets, whichever comes first.
// A script could read a secret, or lie in wait for it, and return it in disguise.
const (
	tookNeither int32 = iota
	tookScript
	tookSecret
)

func (s *Session) takes(kind int32) bool {
	return s.took.CompareAndSwap(tookNeither, kind) || s.took.Load() == kind
}

// AdmitScript fails unless the session may evaluate an agent's script.
func (s *Session) AdmitScript() error {
	switch {
	case !s.Policy.JavaScriptEvaluation:
		return wire.Fail(wire.PolicyDenied, "this session did not opt in to JavaScript evaluation").
			WithRepair("start a session with executionPolicy.javascriptEvaluation")
	case !s.takes(tookScript):
		return wire.Fail(wire.PolicyDenied, "a stored secret, or something of the owner's, was typed in this session, and a script could read it").
			WithRepair("use the intents here, and evaluate scripts in another session")
	default:
		return nil
	}
}

// AdmitSecret fails unless the session may be given a stored secret, which it then conceals.
func (s *Session) AdmitSecret(value string) error {
	if !s.takes(tookSecret) {
		return wire.Fail(wire.PolicyDenied, "a script was evaluated in this session, and could read a stored secret").
			WithRepair("type the secret in a new session")
	}
	s.Conceal(value)
	s.rt.Secrets.AddSecret(value)
	return nil
}
