package hosts

import (
	"bytes"
	"errors"
	"fmt"

	gotoml "github.com/pelletier/go-toml/v2"

	"bobby/backend/tomledit"
)

// toml edits TOML files.
type toml struct{}

func (toml) decode(doc []byte) (map[string]any, error) {
	var values map[string]any
	err := gotoml.Unmarshal(doc, &values)
	if err == nil {
		return values, nil
	}
	// The parser's own message may quote the file, and so a secret.
	if located, ok := errors.AsType[*gotoml.DecodeError](err); ok {
		line, column := located.Position()
		return nil, fmt.Errorf("it is not valid TOML (line %d, column %d)", line, column)
	}
	return nil, errors.New("it is not valid TOML")
}

func (toml) set(doc []byte, path []string, value any) ([]byte, error) {
	return tomledit.Set(doc, path, value)
}

func (toml) remove(doc []byte, path []string) ([]byte, error) {
	edited, err := tomledit.Delete(doc, path)
	// The blank line that set a last table apart goes with it.
	ending := doc[len(bytes.TrimRight(doc, whitespace)):]
	if edited = bytes.TrimRight(edited, whitespace); len(edited) > 0 {
		edited = append(edited, ending...)
	}
	return edited, err
}
