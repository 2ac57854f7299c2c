package wire

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Validate refuses a purpose that is only white space.
func (p Purpose) Validate() error {
	if strings.TrimSpace(string(p)) == "" {
		return Invalid("", "must not be empty")
	}
	return nil
}

// Validate refuses a regex that does not compile.
func (m TextMatch) Validate() error {
	if _, err := m.Compile(); err != nil {
		return Invalid("value", "is not an RE2 regular expression").WithRepair("%s", FailureOf(err).Repair)
	}
	return nil
}

// variant says which fields one kind of a tagged object needs, and which others it takes.
type variant struct{ needs, takes []string }

// check compares the fields that are present with the variant's.
func (v variant) check(kind any, present map[string]bool) error {
	for _, name := range v.needs {
		if !present[name] {
			return Invalid(name, "is required when kind is %s", kind)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(present)) {
		if present[name] && !slices.Contains(v.needs, name) && !slices.Contains(v.takes, name) {
			return Invalid(name, "does not apply when kind is %s", kind)
		}
	}
	return nil
}

var conditionVariants = map[ConditionKind]variant{
	ConditionElement:      {needs: []string{"target", "state"}},
	ConditionText:         {needs: []string{"matcher"}, takes: []string{"target"}},
	ConditionValue:        {needs: []string{"target", "matcher"}},
	ConditionURL:          {needs: []string{"matcher"}},
	ConditionDocument:     {needs: []string{"ready"}},
	ConditionNetworkQuiet: {takes: []string{"idleMs", "maxInFlight", "ignoreUrlSubstrings", "ignoreResourceTypes", "ignoreLongLived"}},
}

// Validate checks that the condition has the fields of its kind, and no others.
func (c Condition) Validate() error {
	return conditionVariants[c.Kind].check(c.Kind, map[string]bool{
		"target": !c.Target.Empty(), "state": c.State != "", "matcher": c.Matcher != nil, "ready": c.Ready != "",
		"idleMs": c.IdleMs != nil, "maxInFlight": c.MaxInFlight != 0, "ignoreLongLived": c.IgnoreLongLived,
		"ignoreUrlSubstrings": len(c.IgnoreURLSubstrings) > 0, "ignoreResourceTypes": len(c.IgnoreResourceTypes) > 0,
	})
}

var actionVariants = map[ActionKind]variant{
	SetText:    {takes: []string{"value", "secret", "clearFirst"}},
	SelectOne:  {needs: []string{"value"}},
	SelectMany: {needs: []string{"values"}},
	SetChecked: {needs: []string{"checked"}},
	SetFiles:   {needs: []string{"paths"}},
}

// Validate checks that the action has the fields of its kind, and no others.
func (a ControlAction) Validate() error {
	if a.Kind == SetText && (a.Value != nil) == (a.Secret != "") {
		return Invalid("value", "or secret is required when kind is setText, but not both")
	}
	return actionVariants[a.Kind].check(a.Kind, map[string]bool{
		"value": a.Value != nil, "secret": a.Secret != "", "clearFirst": a.ClearFirst != nil,
		"values": a.Values != nil, "checked": a.Checked != nil, "paths": len(a.Paths) > 0,
	})
}

// Validate checks that an attribute is named exactly when one is read.
func (v ExtractValue) Validate() error {
	var shape variant
	if v.Kind == ExtractAttribute {
		shape.needs = []string{"attribute"}
	}
	return shape.check(v.Kind, map[string]bool{"attribute": v.Attribute != ""})
}

// Validate checks that the fields' names are unique.
func (f CompleteForm) Validate() error {
	return uniqueNames(f.Fields, func(f FormField) string { return f.Name })
}

// Validate checks that the fields' names are unique.
func (e Extract) Validate() error {
	return uniqueNames(e.Fields, func(f ExtractField) string { return f.Name })
}

func uniqueNames[T any](fields []T, nameOf func(T) string) error {
	seen := map[string]int{}
	for i, f := range fields {
		name, path := nameOf(f), fmt.Sprintf("fields[%d].name", i)
		if strings.TrimSpace(name) == "" {
			return Invalid(path, "must not be empty")
		}
		if first, taken := seen[name]; taken {
			return Invalid(path, "must be unique, but repeats fields[%d].name", first)
		}
		seen[name] = i
	}
	return nil
}

// Validate checks that there is one place to go.
func (n Navigate) Validate() error {
	if (n.URL == "") == (n.Action == "") {
		return Invalid("url", "or action is required, but not both")
	}
	return nil
}

func (p Pick) requireElement() error {
	if p.Element().Empty() {
		return Invalid("target", "or selector is required")
	}
	return nil
}

// Validate checks that an element or a point is named.
func (c Click) Validate() error {
	if c.Point != nil {
		return nil
	}
	return c.requireElement()
}

// Validate checks that an element is named.
func (h Hover) Validate() error { return h.requireElement() }

// Validate checks that an element is named.
func (u UploadFiles) Validate() error { return u.requireElement() }

// Validate checks that there is one thing to type.
func (t TypeText) Validate() error {
	given := slices.DeleteFunc([]bool{t.Text != nil, t.Value != nil, t.Secret != ""}, func(set bool) bool { return !set })
	if len(given) != 1 {
		return Invalid("text", "or secret is required, but not both")
	}
	return nil
}

// Validate checks that there is something to scroll to, or by.
func (s Scroll) Validate() error {
	if s.Element().Empty() && s.DeltaX == 0 && s.DeltaY == 0 {
		return Invalid("target", "or deltaX or deltaY is required")
	}
	return nil
}

// Validate checks that both ends are named.
func (d Drag) Validate() error {
	if d.From.Empty() {
		return Invalid("from", "must name an element")
	}
	if d.To.Empty() {
		return Invalid("to", "must name an element")
	}
	return nil
}

// Validate checks that the schema is an object.
func (e ExtractStructured) Validate() error {
	if !bytes.HasPrefix(e.Schema, []byte("{")) {
		return Invalid("schema", "must be a JSON Schema object")
	}
	return nil
}
