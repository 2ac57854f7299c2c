// Package inputs answers questions about any tool's input: what it types, what
// it is for, and how long it may take.
package inputs

import (
	"net/url"
	"reflect"
	"slices"
	"time"

	"bobby/backend/redact"
	"bobby/backend/runtime/limit"
	"bobby/backend/wire"
)

// VisitStructs calls visit for every struct in an input, at any depth. The
// questions below are asked of shapes, so a new tool is covered as it stands.
func VisitStructs(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		VisitStructs(v.Elem(), visit)
	case reflect.Slice:
		for i := 0; v.Type().Elem().Kind() == reflect.Struct && i < v.Len(); i++ {
			VisitStructs(v.Index(i), visit)
		}
	case reflect.Struct:
		visit(v)
		for field, member := range v.Fields() {
			if field.IsExported() {
				VisitStructs(member, visit)
			}
		}
	default:
	}
}

// TimeFor is how long a command with no deadline of its own may take.
func TimeFor(input any) time.Duration {
	allowed := limit.BaseTime
	VisitStructs(reflect.ValueOf(input), func(v reflect.Value) {
		switch part := v.Interface().(type) {
		case wire.FormField, wire.ExtractField:
			allowed += limit.TimePerField
		case wire.ExtractRows:
			allowed += time.Duration(part.MaxPages)*limit.TimePerPage + time.Duration(part.MaxRows)*limit.TimePerRow
		}
		// A promoted field is counted in the struct that declares it.
		if field, found := v.Type().FieldByName("TimeoutMs"); found && len(field.Index) == 1 {
			if ms, ok := reflect.TypeAssert[*int](v.Field(field.Index[0])); ok && ms != nil {
				allowed += time.Duration(*ms) * time.Millisecond
			}
		}
	})
	return allowed
}

// Entered is what an input puts into a page.
type Entered struct {
	Texts   []string
	Choices []string // options and files
	// Passwords are those written into a URL.
	Passwords []string
}

// EnteredBy collects the values in an input.
func EnteredBy(input any) Entered {
	var e Entered
	addText := func(text *string) {
		if text != nil {
			e.Texts = append(e.Texts, *text)
		}
	}
	VisitStructs(reflect.ValueOf(input), func(v reflect.Value) {
		switch part := v.Interface().(type) {
		case wire.ControlAction:
			if part.Kind == wire.SetText {
				addText(part.Value)
			} else if part.Value != nil {
				e.Choices = append(e.Choices, *part.Value)
			}
			e.Choices = append(append(e.Choices, part.Values...), part.Paths...)
		case wire.TypeText:
			addText(part.Text)
			addText(part.Value)
		case wire.AnswerDialog:
			addText(&part.Text)
		case wire.UploadFiles:
			e.Choices = append(e.Choices, part.Paths...)
		case wire.Navigate:
			if address, err := url.Parse(part.URL); err == nil {
				password, _ := address.User.Password()
				e.Passwords = append(e.Passwords, password)
			}
		}
	})
	return e
}

// PurposeOf is an input's purpose, or "".
func PurposeOf(input any) string {
	if field := reflect.ValueOf(input).Elem().FieldByName("Purpose"); field.IsValid() {
		return field.String()
	}
	return ""
}

// ActivationOf is an input's options for a click that submits.
func ActivationOf(input any) wire.Activation {
	if activates, ok := input.(interface{ ActivationOptions() wire.Activation }); ok {
		return activates.ActivationOptions()
	}
	return wire.Activation{}
}

// OwnerWaitOf is an input's own timeoutMs, or else the default.
func OwnerWaitOf(input any) time.Duration {
	if field := reflect.ValueOf(input).Elem().FieldByName("TimeoutMs"); field.IsValid() {
		if ms, ok := reflect.TypeAssert[*int](field); ok && ms != nil {
			return time.Duration(*ms) * time.Millisecond
		}
	}
	return limit.OwnerWait
}

// OnlyAsksBobby is true of the calls that touch no browser, and that agents poll.
func OnlyAsksBobby(input any) bool {
	switch input.(type) {
	case *wire.EventsRead, *wire.RuntimeInfoRead, *wire.SessionList, *wire.PageList, *wire.RecoveryStatus:
		return true
	default:
		return false
	}
}

// ValuesOf makes a scrubber of entered values, and reports whether there are any.
func ValuesOf(entered Entered) (values *redact.Values, some bool) {
	values = new(redact.Values)
	for _, value := range slices.Concat(entered.Texts, entered.Choices, entered.Passwords) {
		values.AddTyped(value)
		some = some || value != ""
	}
	return values, some
}

// LeavesPage reports whether an input may be needed to get away from a page.
func LeavesPage(input any) bool {
	switch input.(type) {
	case *wire.Navigate, *wire.AnswerDialog:
		return true
	default:
		return false
	}
}
