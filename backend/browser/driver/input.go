package driver

// Point is a position in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Spot is one place given both ways, since engines differ in which they need.
type Spot struct {
	Frame   FrameID
	InFrame Point // in the frame's viewport
	InPage  Point // in the main frame's viewport
}

// PointerAction is what the mouse does at a Spot.
type PointerAction int

// The pointer actions. A Move between a Down and an Up drags, HTML drag and
// drop included.
const (
	Move PointerAction = iota
	Down
	Up
	Wheel
)

// PointerStep is one mouse event.
type PointerStep struct {
	Action PointerAction
	At     Spot
	Button string // left (the default), middle or right
	Count  int    // which click of a series this is; 0 means the first
	Delta  Point  // for Wheel
}

// Key is one press and release.
type Key struct {
	// Value is a KeyboardEvent.key: one character, or a name such as "Enter".
	Value string
	// Modifiers are held meanwhile: Alt, Control, Meta or Shift.
	Modifiers []string
}
