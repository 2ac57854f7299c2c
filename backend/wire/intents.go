package wire

// MaxPurposeBytes bounds a Purpose.
const MaxPurposeBytes = 256

// Purpose is what the agent wants, in plain words: 1 to MaxPurposeBytes of UTF-8.
type Purpose string

// Aim says which control an intent is about.
type Aim struct {
	Purpose   Purpose `json:"purpose" check:"required"`
	Hints     Target  `json:"hints,omitzero"`
	TimeoutMs *int    `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"How long to wait for the control."`
}

// Activation holds the options of a command that may submit something.
type Activation struct {
	AutoCheckpoint *bool `json:"autoCheckpoint,omitempty" doc:"Default true; false demands a checkpoint_save first."`
	Resubmit       bool  `json:"resubmit,omitempty" doc:"Act although an earlier submit here is unsettled."`
}

// ActivationOptions lets the runtime read the options of any input that embeds them.
func (a Activation) ActivationOptions() Activation { return a }

// Locate finds a control and touches nothing.
type Locate struct{ Aim }

// Fill sets one control and reads it back.
type Fill struct {
	Aim
	Value ControlAction `json:"value" check:"required"`
}

// FormField is one fill of a CompleteForm.
type FormField struct {
	Name string `json:"name" check:"required,min=1,max=256"`
	Fill
}

// EvidenceDetail is how much a completed form reports.
type EvidenceDetail string

// The levels of detail. Unset means full, except on the named MCP tool.
const (
	DetailCompact EvidenceDetail = "compact"
	DetailFull    EvidenceDetail = "full"
)

// Enum lists every level of detail.
func (EvidenceDetail) Enum() []EvidenceDetail { return []EvidenceDetail{DetailCompact, DetailFull} }

// CompleteForm fills uniquely named fields in order, and never submits.
type CompleteForm struct {
	Purpose        Purpose        `json:"purpose" check:"required"`
	Fields         []FormField    `json:"fields" check:"required,min=1,max=128"`
	EvidenceDetail EvidenceDetail `json:"evidenceDetail,omitempty"`
	TimeoutMs      *int           `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"How long to wait for each field."`
}

// SubmitAndVerify clicks a submit control once and proves the result.
type SubmitAndVerify struct {
	Aim
	ExpectedState Wait `json:"expectedState" check:"required"`
	Activation
}

// WaitForState waits for a condition.
type WaitForState struct{ Wait }

// Follow activates a link or button and proves where it led, or reports what it did.
type Follow struct {
	Aim
	ExpectedDestination Wait `json:"expectedDestination,omitzero" doc:"Without it, any effect of the click will do, and is reported."`
	Boundary            bool `json:"boundary,omitempty" doc:"Activation may change something, such as signing out."`
	Activation
}

// DismissObstruction clears a banner, popup or overlay.
type DismissObstruction struct{ Aim }

// ExtractKind is which part of an element to read.
type ExtractKind string

// The parts that can be read.
const (
	ExtractText      ExtractKind = "text"
	ExtractHref      ExtractKind = "href"
	ExtractAttribute ExtractKind = "attribute"
)

// Enum lists every part that can be read.
func (ExtractKind) Enum() []ExtractKind {
	return []ExtractKind{ExtractText, ExtractHref, ExtractAttribute}
}

// ExtractValue says what to read from an element.
type ExtractValue struct {
	Kind      ExtractKind `json:"kind" check:"required"`
	Attribute string      `json:"attribute,omitempty" check:"max=256"`
}

// ExtractField is one value to read.
type ExtractField struct {
	Name    string       `json:"name" check:"required,min=1,max=256"`
	Purpose Purpose      `json:"purpose" check:"required"`
	Hints   Target       `json:"hints,omitzero"`
	Value   ExtractValue `json:"value" check:"required"`
}

// Extract reads uniquely named values, each resolved alone.
type Extract struct {
	Purpose   Purpose        `json:"purpose" check:"required"`
	Fields    []ExtractField `json:"fields" check:"required,min=1,max=128"`
	TimeoutMs *int           `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"How long to wait for missing fields."`
}

// ChallengeHints bounds the time spent on a challenge.
type ChallengeHints struct {
	TimeoutMs *int `json:"timeoutMs,omitempty" check:"min=0,max=300000"`
}

// DetectChallenge classifies a verification widget and never acts.
type DetectChallenge struct {
	Purpose Purpose        `json:"purpose" check:"required"`
	Hints   ChallengeHints `json:"hints,omitzero"`
}

// SolveChallenge drives the vision loop against a verification widget.
type SolveChallenge DetectChallenge
