package resolve

import (
	"slices"
	"strings"

	"bobby/backend/wire"
)

// Candidate is an element as the page script describes it. It holds no value
// that was typed.
type Candidate struct {
	Frame string `json:"-"`   // set by the browser package
	Ref   int    `json:"ref"` // the element's number in its document

	// Target finds this element again.
	Target wire.Target `json:"target"`
	Role   string      `json:"role"`
	Name   string      `json:"name"`
	// Form is the enclosing form's key, stable across visits; empty outside a form.
	Form string `json:"form,omitempty"`
	// Kind is what KindOf once said of a remembered control; the page leaves it empty.
	Kind string `json:"kind,omitempty"`

	Disabled bool `json:"disabled,omitempty"`
	ReadOnly bool `json:"readOnly,omitempty"`
	// Sensitive marks a password, one-time code or card field.
	Sensitive bool `json:"sensitive,omitempty"`
	// BehindModal means that a modal keeps a person from using it.
	BehindModal bool `json:"behindModal,omitempty"`
	// InFilledForm means that it is in the form that was filled last.
	InFilledForm bool `json:"inFilledForm,omitempty"`
	// Obstruction is the ref of the banner or dialog that holds it, for WantDismiss.
	Obstruction int `json:"obstruction,omitempty"`
	// Hidden says what keeps it out of sight for now.
	Hidden Hiding `json:"hidden,omitempty"`
	// Part is its place in the page, which Link gives it. A remembered control has none.
	Part *Part `json:"-"`

	Traits
	Surroundings
	Reading
}

// Hiding is the way in which a control is out of sight.
type Hiding string

// The ways to be out of sight.
const (
	UntilHovered Hiding = "hover"  // it appears while the pointer is over its row or card
	UntilOpened  Hiding = "closed" // it is in a closed menu, tab or section
)

// Traits are what an element's own markup says.
type Traits struct {
	// Type is an input's type, or select, textarea, editor, boxes (a row of code
	// boxes), picker (a button that opens one), toggle or plain (text that shows no sign of being pressable).
	// For text to extract it is the tag, "label" or "wrapper".
	Type string `json:"type,omitempty"`
	// Label is the text that it or its label shows, where that is not its name.
	Label string `json:"label,omitempty"`
	// Caption is the text beside it, which labels it only to the eye.
	Caption      string   `json:"caption,omitempty"`
	Placeholder  string   `json:"placeholder,omitempty"`
	Description  string   `json:"description,omitempty"`
	Autocomplete string   `json:"autocomplete,omitempty"`
	IDs          string   `json:"ids,omitempty"` // name, id, test id and the like
	Classes      string   `json:"classes,omitempty"`
	Icon         string   `json:"icon,omitempty"`  // the classes and file names of its drawings
	Hooks        string   `json:"hooks,omitempty"` // the values of its data attributes
	Href         string   `json:"href,omitempty"`  // a link's, or the action of the form that it sends
	Options      []string `json:"options,omitempty"`
	MaxLength    int      `json:"maxLength,omitempty"`
	Submits      bool     `json:"submits,omitempty"`     // it sends its form
	Unfocusable  bool     `json:"unfocusable,omitempty"` // the Tab key skips it
	Opens        bool     `json:"opens,omitempty"`       // it opens a menu, list or section
	Current      bool     `json:"current,omitempty"`     // it is the tab or page on show
	Empty        bool     `json:"empty,omitempty"`       // a field that holds nothing, for WantValue
	FontSize     int      `json:"fontSize,omitempty"`
	Bold         bool     `json:"bold,omitempty"`
}

// Surroundings are where an element sits.
type Surroundings struct {
	// SharedCaption heads it together with a few neighbours.
	SharedCaption string   `json:"sharedCaption,omitempty"`
	Groups        []string `json:"groups,omitempty"`   // fieldsets, dialogs and regions, innermost first
	Headings      []string `json:"headings,omitempty"` // nearest first
	Column        string   `json:"column,omitempty"`
	Landmark      string   `json:"landmark,omitempty"`
	// Scope is the ref of its form, or of what serves as one.
	Scope int `json:"scope,omitempty"`
	// ScopeText says what that form, or an obstruction, is about.
	ScopeText string `json:"scopeText,omitempty"`
}

// Reading is what an element shows, for WantValue.
type Reading struct {
	Text   string `json:"text,omitempty"`   // the start of it
	Prefix string `json:"prefix,omitempty"` // a label that Text begins with
	Level  int    `json:"level,omitempty"`  // of a heading
	Struck bool   `json:"struck,omitempty"` // crossed out, as an old price is
}

// Value is the element's text without the label that it begins with, so
// "Weight: 820 g" gives "820 g".
func (r Reading) Value(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(text, r.Prefix))
}

func (c *Candidate) hasRole(roles ...string) bool { return slices.Contains(roles, c.Role) }
func (c *Candidate) hasType(types ...string) bool { return slices.Contains(types, c.Type) }

func (c *Candidate) leadsSomewhere() bool {
	return !c.Submits && c.Href != "" && c.Href != "#" && c.Href != "#!" && !strings.HasPrefix(c.Href, "javascript:")
}

func (c *Candidate) takesText() bool {
	if c.Role == "combobox" {
		// A remembered combobox has no type, and may well be an input.
		return c.Type != "select" && (c.Type != "" || c.Ref == 0) && !c.hasType("button", "submit")
	}
	return c.hasRole(Roles.Text...) || c.Type == "picker"
}

func (c *Candidate) takesChoice() bool {
	return c.hasRole(Roles.Choice...) || c.Type == "select" || (c.Role == "group" && len(c.Options) > 0)
}

func (c *Candidate) takesTick() bool {
	return c.hasRole(Roles.Tick...) || c.hasRole(Roles.MenuTick...) || c.Type == "toggle"
}

// holdsData reports whether it is a field that a kind, such as email, can describe.
func (c *Candidate) holdsData() bool { return c.takesText() || c.takesChoice() }

func (c *Candidate) isField() bool {
	return c.holdsData() || c.Type == "file" || (c.takesTick() && c.Type != "toggle")
}

// serves reports whether the element could take the action that is wanted. Widgets
// are built of all sorts of elements, so only what cannot be one is ruled out.
func (c *Candidate) serves(want Want) bool {
	tick, file := c.takesTick(), c.Type == "file"
	switch want {
	case WantText:
		return c.takesText() || c.Role == "combobox" && c.Type != "select" || c.hasRole("gridcell", "cell", "group")
	case WantSelect:
		return !file && (!tick || c.Role == "radio") && !c.hasType("password", "textarea", "range", "number", "boxes") && (c.Type != "editor" || c.Opens)
	case WantCheck:
		return tick || c.Role == "" && !c.isField()
	case WantFile:
		return file || !c.isField()
	case WantClear:
		return c.isField() && !c.hasRole("radio", "radiogroup") || c.hasRole("gridcell", "cell")
	case WantSubmit:
		return !c.isField()
	case WantActivate:
		return !c.isField() || c.takesChoice() || tick
	default:
		return true
	}
}

// isLongShot is true of what is in a closed menu, and of text that only a listener could make a control.
func (c *Candidate) isLongShot(want Want) bool {
	if want == WantFile && c.Type == "plain" {
		return !slices.ContainsFunc(reader{}.read(c.Label, false).terms, func(t term) bool { return t.hasSense("upload") })
	}
	return c.Hidden == UntilOpened || c.Type == "plain" && (!c.hasRole("gridcell", "cell") || !want.takesValue())
}

// shape is the sort of control that a person sees.
func (c *Candidate) shape() string {
	switch {
	case c.Type == "file":
		return "file"
	case c.Role == "radio":
		return "radio"
	case c.takesTick():
		return "tick"
	case c.takesChoice():
		return "choice"
	case c.hasType("textarea", "editor"):
		return "editor"
	case c.takesText():
		return "box"
	case c.Part != nil && c.Part.up(func(p *Part) bool { return p.Role == "columnheader" }) != nil:
		return "header"
	case c.Opens && c.Role != "tab":
		return "opener"
	case c.Role == "link" && !c.leadsSomewhere():
		return "button"
	case c.hasRole("link", "button", "tab", "row"):
		return c.Role
	case c.hasRole("gridcell", "cell"):
		return "cell"
	case c.hasRole("menuitem", "option", "treeitem", "listitem"):
		return "entry"
	default:
		return "unmarked"
	}
}

// context is the text that best tells an element from its twins.
func (c *Candidate) context() string {
	row := ""
	if !c.holdsData() || c.Column != "" {
		row = strings.Join(slices.DeleteFunc(c.Row(), func(line string) bool { return line == c.Name }), " ")
	}
	for _, text := range slices.Concat([]string{row}, c.Groups, []string{c.SharedCaption}, c.Headings, []string{c.Landmark, c.Form}) {
		if letters := []rune(text); len(letters) > 0 {
			return string(letters[:min(len(letters), 80)])
		}
	}
	return ""
}
