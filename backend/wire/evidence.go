package wire

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Evidence is one fact that supports an outcome. Implementations are plain
// structs, held by value, and registered with RegisterEvidence.
type Evidence interface {
	EvidenceKind() string
}

var evidenceTypes = map[string]reflect.Type{}

// RegisterEvidence makes kinds known to decoding and to the schemas.
func RegisterEvidence(kinds ...Evidence) {
	for _, kind := range kinds {
		evidenceTypes[kind.EvidenceKind()] = reflect.TypeOf(kind)
	}
}

// EvidenceList is evidence as JSON objects, each with a "kind".
type EvidenceList []Evidence

// EvidenceOf returns the items of one type, in order.
func EvidenceOf[T Evidence](list EvidenceList) []T {
	var found []T
	for _, item := range list {
		if typed, ok := item.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// MarshalJSON writes each item with its kind first, and nil as an empty list.
func (l EvidenceList) MarshalJSON() ([]byte, error) {
	items := make([]json.RawMessage, len(l))
	for i, item := range l {
		fields, err := json.Marshal(item)
		if err != nil {
			return nil, err
		}
		items[i] = fmt.Appendf(nil, `{"kind":%q`, item.EvidenceKind())
		if string(fields) != "{}" {
			items[i] = append(items[i], ',')
		}
		items[i] = append(items[i], fields[1:]...)
	}
	return json.Marshal(items)
}

// UnmarshalJSON reads the kinds it knows and passes over the rest, which a
// later release may have written.
func (l *EvidenceList) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	*l = nil
	for _, item := range items {
		var head struct{ Kind string }
		if err := json.Unmarshal(item, &head); err != nil {
			return err
		}
		kind, known := evidenceTypes[head.Kind]
		if !known {
			continue
		}
		value := reflect.New(kind)
		if err := json.Unmarshal(item, value.Interface()); err != nil {
			return err
		}
		*l = append(*l, value.Elem().Interface().(Evidence))
	}
	return nil
}
