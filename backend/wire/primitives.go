package wire

import "encoding/json"

// Pick says which element a primitive is about.
type Pick struct {
	Target    Target `json:"target,omitzero"`
	Selector  string `json:"selector,omitempty" check:"max=1024" doc:"Short for target.css."`
	TimeoutMs *int   `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"How long to wait for the element."`
}

// Element is the target with the selector, if there is one, folded in.
func (p Pick) Element() Target {
	if p.Selector != "" {
		p.Target.CSS = p.Selector
	}
	return p.Target
}

// HistoryMove is a navigation that needs no address.
type HistoryMove string

// The moves through history.
const (
	Back    HistoryMove = "back"
	Forward HistoryMove = "forward"
	Reload  HistoryMove = "reload"
)

// Enum lists every move through history.
func (HistoryMove) Enum() []HistoryMove { return []HistoryMove{Back, Forward, Reload} }

// Navigate loads a URL or moves through history. A URL of "back", "forward" or
// "reload" is that move.
type Navigate struct {
	URL       string      `json:"url,omitempty" check:"max=8192,address"`
	Action    HistoryMove `json:"action,omitempty"`
	TimeoutMs *int        `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"Default 30000."`
}

// AccessibilitySnapshot outlines the page, or the part under Target.
type AccessibilitySnapshot struct {
	Target   Target `json:"target,omitzero"`
	MaxNodes int    `json:"maxNodes,omitempty" check:"min=1,max=5000" doc:"Default 400."`
}

// FormSnapshot lists the page's forms and their controls.
type FormSnapshot struct{}

// Observe answers a goal from memory, or outlines the live page.
type Observe struct {
	Goal string `json:"goal,omitempty" check:"max=256"`
}

// Inspect reads the visible text of the page or of one element.
type Inspect struct {
	Pick
	Offset   int `json:"offset,omitempty" check:"min=0" doc:"Characters to skip."`
	MaxChars int `json:"maxChars,omitempty" check:"min=1,max=200000" doc:"Default 8000."`
}

// Screenshot takes a PNG with sensitive fields masked.
type Screenshot struct {
	FullPage bool `json:"fullPage,omitempty"`
}

// MouseButton is a button of the mouse.
type MouseButton string

// Enum lists every mouse button.
func (MouseButton) Enum() []MouseButton { return []MouseButton{"left", "middle", "right"} }

// Click clicks an element.
type Click struct {
	Pick
	Point      *Point      `json:"point,omitempty" doc:"Where in the target or, with none, in the viewport."`
	Button     MouseButton `json:"button,omitempty"`
	ClickCount int         `json:"clickCount,omitempty" check:"min=1,max=3"`
	Activation
}

// TypeText is a verified setText on an exact target, or on the focused field.
type TypeText struct {
	Pick
	Text       *string `json:"text,omitempty" check:"max=1048576"`
	Value      *string `json:"value,omitempty" check:"max=1048576" doc:"Another name for text."`
	Secret     string  `json:"secret,omitempty" check:"max=128" doc:"The name of a stored secret, instead of text."`
	ClearFirst *bool   `json:"clearFirst,omitempty" doc:"Default true."`
}

// PressKey presses a key on an element, or wherever the focus is.
type PressKey struct {
	Key string `json:"key" check:"required,min=1,max=64" doc:"Such as Enter, Escape or Control+a."`
	Pick
	Activation
}

// Hover moves the pointer over an element.
type Hover struct{ Pick }

// Scroll brings an element into view, or scrolls it or the page by some pixels.
type Scroll struct {
	Pick
	DeltaX int `json:"deltaX,omitempty"`
	DeltaY int `json:"deltaY,omitempty"`
}

// Drag drags one element onto another.
type Drag struct {
	From      Target `json:"from" check:"required"`
	To        Target `json:"to" check:"required"`
	TimeoutMs *int   `json:"timeoutMs,omitempty" check:"min=0,max=300000"`
}

// UploadFiles is a verified setFiles on an exact target.
type UploadFiles struct {
	Pick
	Paths []string `json:"paths" check:"required,min=1,max=64"`
}

// DialogAction is an answer to a dialog.
type DialogAction string

// The answers to a dialog.
const (
	DialogAccept  DialogAction = "accept"
	DialogDismiss DialogAction = "dismiss"
)

// Enum lists every answer to a dialog.
func (DialogAction) Enum() []DialogAction { return []DialogAction{DialogAccept, DialogDismiss} }

// AnswerDialog answers the open dialog, or arms the answer to the next.
type AnswerDialog struct {
	Action DialogAction `json:"action" check:"required"`
	Text   string       `json:"text,omitempty" check:"max=4096" doc:"The reply to a prompt."`
}

// ConsoleLog reads the page's latest console messages.
type ConsoleLog struct {
	Limit int `json:"limit,omitempty" check:"min=1,max=200" doc:"Default 50."`
}

// NetworkLog reads the page's latest requests.
type NetworkLog ConsoleLog

// EvaluateJavaScript runs an expression in the page's own world.
type EvaluateJavaScript struct {
	Expression string `json:"expression" check:"required,min=1,max=65536"`
}

// ExtractStructured asks the vision provider for JSON that fits Schema.
type ExtractStructured struct {
	Schema  json.RawMessage `json:"schema" check:"required"`
	Purpose Purpose         `json:"purpose,omitempty"`
}
