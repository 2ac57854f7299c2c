package wire

// ActionKind selects which fields of a ControlAction apply.
type ActionKind string

// The kinds of control action.
const (
	SetText    ActionKind = "setText"
	SelectOne  ActionKind = "selectOne"
	SelectMany ActionKind = "selectMany"
	SetChecked ActionKind = "setChecked"
	SetFiles   ActionKind = "setFiles"
	Clear      ActionKind = "clear"
)

// Enum lists every kind of control action.
func (ActionKind) Enum() []ActionKind {
	return []ActionKind{SetText, SelectOne, SelectMany, SetChecked, SetFiles, Clear}
}

// ControlAction is what a fill does to its control.
type ControlAction struct {
	Kind       ActionKind `json:"kind" check:"required"`
	Value      *string    `json:"value,omitempty" check:"max=1048576"`
	Secret     string     `json:"secret,omitempty" check:"max=128" doc:"setText: the name of a stored secret, instead of value."`
	ClearFirst *bool      `json:"clearFirst,omitempty" doc:"setText: default true."`
	Values     []string   `json:"values,omitzero" check:"max=1024"`
	Checked    *bool      `json:"checked,omitempty"`
	Paths      []string   `json:"paths,omitzero" check:"max=64"`
}
