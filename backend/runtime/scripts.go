package runtime

import "bobby/backend/wire"

// A session takes an agent's scripts or stored secrets, whichever comes first.
// A script could read a secret, or lie in wait for it, and return it in disguise.
const (
	tookNeither int32 = iota
	tookScript
	tookSecret
)

func (s *session) takes(kind int32) bool {
	return s.took.CompareAndSwap(tookNeither, kind) || s.took.Load() == kind
}

func (s *session) admitScript() error {
	switch {
	case !s.policy.JavaScriptEvaluation:
		return wire.Fail(wire.PolicyDenied, "this session did not opt in to JavaScript evaluation").
			WithRepair("start a session with executionPolicy.javascriptEvaluation")
	case !s.takes(tookScript):
		return wire.Fail(wire.PolicyDenied, "a stored secret, or something of the owner's, was typed in this session, and a script could read it").
			WithRepair("use the intents here, and evaluate scripts in another session")
	default:
		return nil
	}
}

func (s *session) admitSecret(value string) error {
	if !s.takes(tookSecret) {
		return wire.Fail(wire.PolicyDenied, "a script was evaluated in this session, and could read a stored secret").
			WithRepair("type the secret in a new session")
	}
	s.conceal(value)
	s.rt.secrets.AddSecret(value)
	return nil
}
