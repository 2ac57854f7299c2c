package chromium

import (
	"cmp"
	"encoding/json"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

// remoteObject is a JavaScript value, with its JSON left as it came.
type remoteObject struct {
	Type           string          `json:"type"`
	Value          json.RawMessage `json:"value"`
	Unserializable string          `json:"unserializableValue"`
	Description    string          `json:"description"`
	ObjectID       string          `json:"objectId"`
}

func (o remoteObject) String() string {
	var text string
	if o.Type == "string" && rpc.Decode(o.Value, &text) == nil {
		return text
	}
	return cmp.Or(o.Description, string(o.Value), o.Unserializable, o.Type)
}

type exceptionDetails struct {
	Text      string       `json:"text"`
	Exception remoteObject `json:"exception"`
}

func (d exceptionDetails) String() string { return cmp.Or(d.Exception.String(), d.Text) }

type consoleEvent struct {
	Type      string           `json:"type"`
	Args      []remoteObject   `json:"args"`
	Exception exceptionDetails `json:"exceptionDetails"`
}

func (s *session) onConsole(e *consoleEvent) {
	words := make([]string, len(e.Args))
	for i, arg := range e.Args {
		words[i] = arg.String()
	}
	level := "info"
	switch e.Type {
	case "error", "assert":
		level = "error"
	case "warning":
		level = "warn"
	case "debug", "trace":
		level = "debug"
	}
	s.page.Emit(driver.ConsoleMessage{Level: level, Text: strings.Join(words, " ")})
}

func (s *session) onException(e *consoleEvent) {
	text, _, _ := strings.Cut(e.Exception.String(), "\n    at ")
	s.page.Emit(driver.ConsoleMessage{Level: "error", Text: text})
}
