package wire

import "encoding/json"

func init() {
	RegisterEvidence(
		Glance{}, Snapshot{}, Forms{}, Inspection{}, Picture{}, Dialog{}, Popup{}, Download{}, Console{}, Network{}, ScriptResult{},
	)
}

// Control is one node of a glance, outline or snapshot.
type Control struct {
	Target Target `json:"target"`
	// Ref stands beside the target, which then still works on the next visit.
	Ref string `json:"ref,omitempty" doc:"Names this element as a target's ref, until the page navigates."`
	// Label is what a person would call a control that has no accessible name.
	Label   string   `json:"label,omitempty"`
	Type    string   `json:"type,omitempty" doc:"The input type, where the role does not tell."`
	Group   string   `json:"group,omitempty" doc:"The fieldset, radio group or row."`
	States  []string `json:"states,omitempty" doc:"Such as required, disabled, checked or invalid."`
	Options []string `json:"options,omitempty"`
	// Value is set by snapshots alone, and never for a sensitive field.
	Value *string `json:"value,omitempty"`
	Depth int     `json:"depth,omitempty" doc:"Nesting in an accessibility snapshot."`
}

// Obstruction is a dialog or banner in the way.
type Obstruction struct {
	Name     string    `json:"name"`
	Controls []Control `json:"controls,omitempty"`
}

// Glance is a first look at a page. It carries no control's value.
type Glance struct {
	Title        string        `json:"title"`
	URL          string        `json:"url"`
	HTTPStatus   int           `json:"httpStatus,omitempty" doc:"Set for 400 and above."`
	Heading      string        `json:"heading,omitempty" doc:"Left out when the title holds it."`
	Obstructions []Obstruction `json:"obstructions,omitempty"`
	Controls     []Control     `json:"controls,omitempty"`
	Notes        []string      `json:"notes,omitempty" doc:"Alerts, folded tables and what was left out."`
	Routines     []string      `json:"routines,omitempty" doc:"Those that start on this page, as name(inputs)."`
	Loading      bool          `json:"loading,omitempty" doc:"The page was still loading."`
}

// EvidenceKind implements Evidence.
func (Glance) EvidenceKind() string { return "glance" }

// Snapshot is the page's accessibility tree or a live outline, in reading order.
type Snapshot struct {
	Title     string    `json:"title"`
	URL       string    `json:"url"`
	Nodes     []Control `json:"nodes"`
	Loading   bool      `json:"loading,omitempty" doc:"The page was still loading."`
	Truncated bool      `json:"truncated,omitempty"`
}

// EvidenceKind implements Evidence.
func (Snapshot) EvidenceKind() string { return "snapshot" }

// Forms is the page's form controls, by form.
type Forms struct {
	Forms     []Form `json:"forms"`
	Truncated bool   `json:"truncated,omitempty"`
}

// EvidenceKind implements Evidence.
func (Forms) EvidenceKind() string { return "formSnapshot" }

// Form is a form, or the controls of a frame that belong to none.
type Form struct {
	Name     string    `json:"name,omitempty"`
	Controls []Control `json:"controls"`
}

// Inspection is a page's visible text, bounded.
type Inspection struct {
	Title     string `json:"title"`
	URL       string `json:"url"`
	Text      string `json:"text"`
	Loading   bool   `json:"loading,omitempty" doc:"The page was still loading."`
	Truncated bool   `json:"truncated,omitempty"`
}

// EvidenceKind implements Evidence.
func (Inspection) EvidenceKind() string { return "inspection" }

// Picture is a screenshot, kept as an artifact.
type Picture struct {
	ArtifactID string `json:"artifactId,omitempty"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	// PNG travels beside the JSON, as MCP image content.
	PNG []byte `json:"-"`
}

// EvidenceKind implements Evidence.
func (Picture) EvidenceKind() string { return "screenshot" }

// Dialog is a native dialog that is open, was answered, or has an answer armed.
type Dialog struct {
	Type    string `json:"type,omitempty"`
	Message string `json:"message,omitempty"`
	State   string `json:"state" doc:"open, accepted, dismissed or armed."`
}

// EvidenceKind implements Evidence.
func (Dialog) EvidenceKind() string { return "dialog" }

// Popup is a page that the command opened.
type Popup struct {
	PageID         string `json:"pageId"`
	WorkflowHandle string `json:"workflowHandle,omitempty"`
	URL            string `json:"url"`
}

// EvidenceKind implements Evidence.
func (Popup) EvidenceKind() string { return "popup" }

// Download is a file that the command began to download.
type Download struct {
	Filename string `json:"filename"`
	State    string `json:"state" doc:"completed, inProgress, failed, denied or discarded."`
	Cause    string `json:"cause,omitempty" doc:"Why it failed or was discarded."`
	Path     string `json:"path,omitempty"`
	Bytes    int64  `json:"bytes,omitempty"`
}

// EvidenceKind implements Evidence.
func (Download) EvidenceKind() string { return "download" }

// Console is the page's latest console messages, oldest first.
type Console struct {
	Entries []ConsoleEntry `json:"entries"`
}

// EvidenceKind implements Evidence.
func (Console) EvidenceKind() string { return "console" }

// ConsoleEntry is one console message or uncaught error.
type ConsoleEntry struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Network is the page's latest requests, oldest first.
type Network struct {
	Entries []NetworkEntry `json:"entries"`
}

// EvidenceKind implements Evidence.
func (Network) EvidenceKind() string { return "network" }

// NetworkEntry is one request, without bodies, headers or credentials.
type NetworkEntry struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Type   string `json:"type,omitempty"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// ScriptResult is the value of an evaluated expression.
type ScriptResult struct {
	Value json.RawMessage `json:"value"`
}

// EvidenceKind implements Evidence.
func (ScriptResult) EvidenceKind() string { return "scriptResult" }
