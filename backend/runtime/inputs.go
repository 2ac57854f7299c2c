package runtime

import (
	"net/url"
	"reflect"
	"time"

	"bobby/backend/wire"
)

// visitStructs calls visit for every struct in an input, at any depth. The
// questions below are asked of shapes, so a new tool is covered as it stands.
func visitStructs(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		visitStructs(v.Elem(), visit)
	case reflect.Slice:
		for i := 0; v.Type().Elem().Kind() == reflect.Struct && i < v.Len(); i++ {
			visitStructs(v.Index(i), visit)
		}
	case reflect.Struct:
		visit(v)
		for field, member := range v.Fields() {
			if field.IsExported() {
				visitStructs(member, visit)
			}
		}
	default:
	}
}

// timeFor is how long a command with no deadline of its own may take.
func timeFor(input any) time.Duration {
	allowed := baseTime
	visitStructs(reflect.ValueOf(input), func(v reflect.Value) {
		switch part := v.Interface().(type) {
		case wire.FormField, wire.ExtractField:
			allowed += timePerField
		case wire.ExtractRows:
			allowed += time.Duration(part.MaxPages)*timePerPage + time.Duration(part.MaxRows)*timePerRow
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

// entered is what an input puts into a page.
type entered struct {
	texts   []string
	choices []string // options and files
	// passwords are those written into a URL.
	passwords []string
}

func enteredBy(input any) entered {
	var e entered
	addText := func(text *string) {
		if text != nil {
			e.texts = append(e.texts, *text)
		}
	}
	visitStructs(reflect.ValueOf(input), func(v reflect.Value) {
		switch part := v.Interface().(type) {
		case wire.ControlAction:
			if part.Kind == wire.SetText {
				addText(part.Value)
			} else if part.Value != nil {
				e.choices = append(e.choices, *part.Value)
			}
			e.choices = append(append(e.choices, part.Values...), part.Paths...)
		case wire.TypeText:
			addText(part.Text)
			addText(part.Value)
		case wire.AnswerDialog:
			addText(&part.Text)
		case wire.UploadFiles:
			e.choices = append(e.choices, part.Paths...)
		case wire.Navigate:
			if address, err := url.Parse(part.URL); err == nil {
				password, _ := address.User.Password()
				e.passwords = append(e.passwords, password)
			}
		}
	})
	return e
}

func purposeOf(input any) string {
	if field := reflect.ValueOf(input).Elem().FieldByName("Purpose"); field.IsValid() {
		return field.String()
	}
	return ""
}

func activationOf(input any) wire.Activation {
	if activates, ok := input.(interface{ ActivationOptions() wire.Activation }); ok {
		return activates.ActivationOptions()
	}
	return wire.Activation{}
}
