package wire

func init() {
	RegisterEvidence(
		Resolution{}, Configuration{}, Postcondition{}, FilledFields{}, RevealedControls{}, Extraction{}, SubmitSettlement{}, FormValidation{}, ConditionMet{},
	)
}

// ResolutionPath is how a control was found.
type ResolutionPath string

// The ways a control is found.
const (
	PathDeterministic  ResolutionPath = "deterministic"
	PathVisionFallback ResolutionPath = "visionFallback"
	PathVisionPrefill  ResolutionPath = "visionPrefill"
)

// Enum lists every way a control is found.
func (ResolutionPath) Enum() []ResolutionPath {
	return []ResolutionPath{PathDeterministic, PathVisionFallback, PathVisionPrefill}
}

// Resolution is the control that was chosen or, after a refusal, the nearest ones.
type Resolution struct {
	Target         *Target        `json:"target,omitempty"`
	Confidence     float64        `json:"confidence"`
	ResolutionPath ResolutionPath `json:"resolutionPath"`
	Candidates     []NearMiss     `json:"candidates,omitempty"`
}

// EvidenceKind implements Evidence.
func (Resolution) EvidenceKind() string { return "resolution" }

// NearMiss is a control that was considered and not chosen.
type NearMiss struct {
	Target     Target   `json:"target"`
	Ref        string   `json:"ref,omitempty" doc:"Names this element as a target's ref, until the page navigates."`
	Confidence float64  `json:"confidence"`
	Context    string   `json:"context,omitempty" doc:"The section, group or row that tells it from its twins."`
	Reasons    []string `json:"reasons,omitempty"`
}

// The names of Configuration evidence.
const (
	FormControlValid             = "formControlValid"
	FormControlValidationMessage = "formControlValidationMessage"
	CompleteFormField            = "completeFormField"
)

// Configuration is a named fact.
type Configuration struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// EvidenceKind implements Evidence.
func (Configuration) EvidenceKind() string { return "configuration" }

// Postcondition says that a control was read back and holds what was asked.
type Postcondition struct {
	Action      ActionKind `json:"action"`
	Reformatted bool       `json:"reformatted,omitempty" doc:"The field changed only punctuation, spacing or letter case."`
}

// EvidenceKind implements Evidence.
func (Postcondition) EvidenceKind() string { return "postcondition" }

// FilledFields is the compact summary of a completed form.
type FilledFields struct {
	Fields []string `json:"fields"`
}

// EvidenceKind implements Evidence.
func (FilledFields) EvidenceKind() string { return "filledFields" }

// RevealedControls are the controls that a choice brought into view.
type RevealedControls struct {
	Controls []Control `json:"controls"`
}

// EvidenceKind implements Evidence.
func (RevealedControls) EvidenceKind() string { return "revealedControls" }

// Extraction is one extracted field; a missing one has no value and a code.
type Extraction struct {
	Field string  `json:"field"`
	Value *string `json:"value"`
	// Label is the page's own label that the value was found by, if it has one.
	Label     string `json:"label,omitempty"`
	ErrorCode Code   `json:"errorCode,omitempty"`
}

// EvidenceKind implements Evidence.
func (Extraction) EvidenceKind() string { return "extraction" }

// The outcomes of a SubmitSettlement.
const (
	Settled            = "settled"
	ValidationRejected = "validationRejected"
)

// SubmitSettlement is how the page took a submit.
type SubmitSettlement struct {
	Outcome string `json:"outcome" doc:"settled or validationRejected."`
}

// EvidenceKind implements Evidence.
func (SubmitSettlement) EvidenceKind() string { return "submitSettlement" }

// FormValidation lists the controls that a submit was rejected for, without values.
type FormValidation struct {
	Issues []ValidationIssue `json:"issues"`
}

// EvidenceKind implements Evidence.
func (FormValidation) EvidenceKind() string { return "formValidation" }

// ValidationIssue is one rejected control.
type ValidationIssue struct {
	ControlID      string   `json:"controlId"`
	Kind           string   `json:"kind"`
	AccessibleName string   `json:"accessibleName"`
	Target         Target   `json:"target"`
	Validity       Validity `json:"validity"`
}

// Validity is the browser's verdict on a control, with the page's own message.
type Validity struct {
	Valid   bool     `json:"valid"`
	Flags   []string `json:"flags,omitempty" doc:"Such as valueMissing or ariaInvalid."`
	Message string   `json:"message,omitempty"`
}

// ConditionMet says that a wait ended because its condition held.
type ConditionMet struct {
	Condition ConditionKind `json:"condition"`
}

// EvidenceKind implements Evidence.
func (ConditionMet) EvidenceKind() string { return "conditionMet" }
