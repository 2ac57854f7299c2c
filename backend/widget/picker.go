package widget

import (
	"context"
	"strings"

	"bobby/backend/browser"
)

var pickerFormats = map[string]string{
	"date": "YYYY-MM-DD", "time": "HH:MM", "datetime-local": "YYYY-MM-DDTHH:MM", "month": "YYYY-MM", "week": "YYYY-Www",
	"color": "#rrggbb", "range": "a number within its range and on one of its steps",
}

// setPicker is for the browser's own date, time, colour and range inputs, which take a value and not keys.
func (f *Field) setPicker(ctx context.Context, field textField, text string) (Reading, error) {
	f.Page.Touch()
	set, err := browser.Ask[*struct {
		Value   string
		Reading Reading
	}](ctx, f.Element.Frame, "setPicker", f.Element.Args("value", strings.TrimSpace(text)))
	if err != nil {
		return Reading{}, err
	}
	if set == nil {
		return Reading{}, f.Unverified("does not take the value in that form, and was left as it was", "write it as "+pickerFormats[field.Type])
	}
	f.verify = func(r Reading) error {
		if r.Text != set.Value {
			return f.Unverified("did not keep the value", "look for the page's message, then try another value")
		}
		return nil
	}
	return set.Reading, nil
}
