package redact

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// verbatim names the fields that hold bobby's own identifiers and vocabulary.
// A short value must not corrupt them by chance. Named string types, which are
// all enumerations, are left alone too.
var verbatim = []string{
	"ID", "CommandID", "WorkflowID", "WorkflowHandle", "SessionID", "PageID", "PageIDs", "ArtifactID",
	"Role", "Type", "Kind", "State", "States", "Flags", "Outcome", "Source", "NextStep", "Level", "Method",
}

var (
	stringType  = reflect.TypeFor[string]()
	rawJSONType = reflect.TypeFor[json.RawMessage]()
)

// Deep returns a copy of value with every piece of text in it rewritten, so
// that a new kind of evidence is covered without anyone remembering to.
func Deep[T any](value T, rewrite func(string) string) T {
	walk(reflect.ValueOf(&value).Elem(), rewrite)
	return value
}

// walk rewrites v in place, having copied whatever v shares with the original.
func walk(v reflect.Value, rewrite func(string) string) {
	switch {
	case v.IsZero():
	case v.Type() == stringType:
		v.SetString(rewrite(v.String()))
	case v.Type() == rawJSONType:
		v.SetBytes(rewriteJSON(v.Bytes(), rewrite))
	case v.Kind() == reflect.Struct:
		for field, member := range v.Fields() {
			if member.CanSet() && !slices.Contains(verbatim, field.Name) {
				walk(member, rewrite)
			}
		}
	case v.Kind() == reflect.Pointer:
		v.Set(walked(v.Elem(), rewrite).Addr())
	case v.Kind() == reflect.Interface:
		v.Set(walked(v.Elem(), rewrite))
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(items, v)
		for i := range items.Len() {
			walk(items.Index(i), rewrite)
		}
		v.Set(items)
	case v.Kind() == reflect.Map:
		members := reflect.MakeMap(v.Type())
		for key, member := range v.Seq2() {
			members.SetMapIndex(walked(key, rewrite), walked(member, rewrite))
		}
		v.Set(members)
	}
}

func walked(v reflect.Value, rewrite func(string) string) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	walk(own, rewrite)
	return own
}

// rewriteJSON rewrites strings, keys and numbers, and keeps the rest byte for
// byte. A number that changes becomes a string.
func rewriteJSON(data []byte, rewrite func(string) string) []byte {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var out []byte
	for done := 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return out
		}
		end := int(decoder.InputOffset())
		source := data[done:end]
		done = end
		var text string
		switch typed := token.(type) {
		case string:
			text = typed
		case json.Number:
			text = typed.String()
		}
		if clean := rewrite(text); clean != text {
			quoted, _ := json.Marshal(clean) // a string always encodes
			separators := len(source) - len(bytes.TrimLeft(source, ",: \t\r\n"))
			source = slices.Concat(source[:separators], quoted)
		}
		out = append(out, source...)
	}
}
