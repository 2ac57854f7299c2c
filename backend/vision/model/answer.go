package model

import (
	"encoding/json"
	"strings"

	"bobby/backend/vision"
)

// ObjectIn finds the one JSON object in text that may wrap it in a fence, in
// prose or after its reasoning. Two objects are two answers, and so none.
func ObjectIn(text string) (json.RawMessage, error) {
	if _, answer, reasoned := strings.Cut(text, "</think>"); reasoned && !json.Valid([]byte(text)) {
		text = answer
	}
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start || !json.Valid([]byte(text[start:end+1])) {
		return nil, vision.BadAnswer("the model refused, or did not answer with one JSON object")
	}
	return json.RawMessage(text[start : end+1]), nil
}
