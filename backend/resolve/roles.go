package resolve

import "slices"

// Roles sort the ARIA roles of controls by what a person does with them. The page script is handed this table.
var Roles = struct {
	Text     []string `json:"text"`
	Choice   []string `json:"choice"`
	Tick     []string `json:"tick"`
	MenuTick []string `json:"menuTick"`
	Press    []string `json:"press"`
}{
	Text:     []string{"textbox", "searchbox", "spinbutton", "slider"},
	Choice:   []string{"combobox", "listbox", "radiogroup"},
	Tick:     []string{"checkbox", "radio", "switch"},
	MenuTick: []string{"menuitemcheckbox", "menuitemradio"},
	Press:    []string{"button", "link", "tab", "menuitem", "treeitem"},
}

// FieldRoles are those of the controls that hold a value, and ActionRoles of those that only act.
var (
	FieldRoles  = slices.Concat(Roles.Text, Roles.Choice, Roles.Tick)
	ActionRoles = slices.Concat(Roles.Press, Roles.MenuTick)
)

// exactRoles are those among which the page script looks for a query's ExactName. Any other want goes the long way.
var exactRoles = map[Want][]string{
	WantText:     append([]string{"combobox"}, Roles.Text...),
	WantSelect:   {"combobox", "listbox"},
	WantCheck:    Roles.Tick,
	WantSubmit:   {"button"},
	WantActivate: Roles.Press,
}
