package wire

// The owner's use of an agent's page.
var (
	OpTakeOver      = Op[SessionID, None]{Name: "TakeOver"}
	OpTakeOverView  = Op[SessionID, OwnerView]{Name: "TakeOverView"}
	OpTakeOverInput = Op[OwnerInput, None]{Name: "TakeOverInput"}
	OpHandBack      = Op[SessionID, None]{Name: "HandBack"}
	// OpWindowOpen lasts some minutes, during which the owner counts as having a window.
	OpWindowOpen = Op[None, None]{Name: "WindowOpen"}
)

// OwnerHelp asks the owner to take the page over, and waits until it is handed back.
type OwnerHelp struct {
	Message   string `json:"message" check:"required,min=1,max=500" doc:"What the owner should do."`
	TimeoutMs *int   `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"Default 45000."`
}

// OwnerView is the page that the owner has, with nothing masked.
type OwnerView struct {
	URL    string  `json:"url"`
	PNG    []byte  `json:"png,omitempty" doc:"Absent while a dialog is open."`
	Scale  float64 `json:"scale,omitempty" doc:"The picture's pixels per CSS pixel."`
	Dialog *Dialog `json:"dialog,omitempty"`
}

// GestureKind is one thing that a person does with a mouse or a keyboard.
type GestureKind string

// The gestures.
const (
	GestureMove    GestureKind = "move"
	GestureDown    GestureKind = "down"
	GestureUp      GestureKind = "up"
	GestureWheel   GestureKind = "wheel"
	GestureKey     GestureKind = "key"
	GesturePaste   GestureKind = "paste"
	GestureAccept  GestureKind = "accept"
	GestureDismiss GestureKind = "dismiss"
)

// Enum lists every gesture.
func (GestureKind) Enum() []GestureKind {
	return []GestureKind{GestureMove, GestureDown, GestureUp, GestureWheel, GestureKey, GesturePaste, GestureAccept, GestureDismiss}
}

// Gesture is one input of the owner's. Lengths are in CSS pixels of the page.
type Gesture struct {
	Kind      GestureKind `json:"kind" check:"required"`
	X         int         `json:"x,omitempty"`
	Y         int         `json:"y,omitempty"`
	DeltaX    int         `json:"deltaX,omitempty"`
	DeltaY    int         `json:"deltaY,omitempty"`
	Button    MouseButton `json:"button,omitempty"`
	Count     int         `json:"count,omitempty" check:"min=0,max=3" doc:"Which click of a series it is."`
	Text      string      `json:"text,omitempty" check:"max=65536" doc:"A key's name, what was pasted, or the reply to a prompt."`
	Modifiers []string    `json:"modifiers,omitempty" check:"max=4"`
}

// OwnerInput is gestures for the page that the owner has, in order.
type OwnerInput struct {
	SessionID string    `json:"sessionId" check:"required,max=128"`
	Gestures  []Gesture `json:"gestures" check:"required,max=1000"`
}
