package wire

import "slices"

// OpDoctor examines the installation.
var OpDoctor = Op[Doctor, Diagnosis]{Name: "Doctor"}

// Doctor asks for a Diagnosis.
type Doctor struct {
	Fix           bool `json:"fix,omitempty" doc:"Make the repairs that lose nothing."`
	StartBrowsers bool `json:"startBrowsers,omitempty" doc:"Also start each browser that is needed, which takes seconds."`
}

// Severity is how much a finding matters.
type Severity string

// The severities. Only a failure makes `bobby doctor` exit 1.
const (
	SeverityOK   Severity = "ok"
	SeverityWarn Severity = "warn"
	SeverityFail Severity = "fail"
)

// Enum lists every severity.
func (Severity) Enum() []Severity { return []Severity{SeverityOK, SeverityWarn, SeverityFail} }

// Check is one finding.
type Check struct {
	ID       string   `json:"id" doc:"Stable, such as config or vision-endpoint."`
	Title    string   `json:"title"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Repair   string   `json:"repair,omitempty"`
}

// StoreHealth is the state of one profile's memory on disk.
type StoreHealth struct {
	Profile  string   `json:"profile"`
	Path     string   `json:"path"`
	Sites    int      `json:"sites"`
	Bytes    int64    `json:"bytes"`
	Lock     string   `json:"lock" doc:"free, runtime, or foreign when another program holds it."`
	Problems []string `json:"problems,omitempty"`
}

// The states of a store's lock.
const (
	LockFree    = "free"
	LockRuntime = "runtime"
	LockForeign = "foreign"
)

// Diagnosis is every finding.
type Diagnosis struct {
	Checks []Check       `json:"checks"`
	Stores []StoreHealth `json:"stores"`
}

// Failed reports whether any check failed.
func (d Diagnosis) Failed() bool {
	return slices.ContainsFunc(d.Checks, func(c Check) bool { return c.Severity == SeverityFail })
}
