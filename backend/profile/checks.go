package profile

import (
	"bobby/backend/wire"
)

// Checks examines the browsers and each pairing, for doctor.
func (p *Pool) Checks() []wire.Check {
	var checks []wire.Check
	for name, engine := range engines {
		check := wire.Check{ID: string(name), Title: engine.title, Severity: wire.SeverityOK}
		path, err := engine.find(engine.executable(p.settings()))
		if check.Message = path; err != nil {
			failure := wire.FailureOf(err)
			check.Severity, check.Message, check.Repair = wire.SeverityFail, failure.Message, failure.Repair
		}
		checks = append(checks, check)
	}
	return checks
}
