package wire

// OpDemo runs the demo in ordinary sessions, and returns when it has ended.
var OpDemo = Op[Demo, DemoReport]{Name: "Demo"}

// Demo runs a journey on the built-in sample site twice.
type Demo struct {
	Paced bool `json:"paced,omitempty" doc:"Pause after each step, so that a person can watch."`
}

// DemoReport is what the demo did.
type DemoReport struct {
	Runs    []DemoRun `json:"runs"`
	Routine DemoRun   `json:"routine" doc:"The second visit, saved and run for a few rows."`
}

// DemoRun is one visit to the sample site.
type DemoRun struct {
	Title      string     `json:"title"`
	DurationMs int64      `json:"durationMs" doc:"The steps' time, without pauses."`
	Steps      []DemoStep `json:"steps"`
}

// DemoStep is one tool call of a DemoRun.
type DemoStep struct {
	Title      string `json:"title"`
	Tool       string `json:"tool"`
	Status     Status `json:"status" doc:"One step is refused on purpose."`
	Detail     string `json:"detail" doc:"What bobby or its memory answered."`
	DurationMs int64  `json:"durationMs"`
}
