package wire

import "encoding/json"

// Answer is memory's reply to a question about a control.
type Answer struct {
	Hit        *bool       `json:"hit,omitempty"`
	Target     *Target     `json:"target,omitempty"`
	Confidence float64     `json:"confidence,omitempty"`
	ObservedAt *ObservedAt `json:"observedAt,omitempty"`
	Source     string      `json:"source,omitempty"`
	NextStep   string      `json:"nextStep,omitempty"`
}

// ObservedAt is where an answer came from: a live page generation, or the store.
type ObservedAt struct {
	Persisted  bool   `json:"-"`
	Generation uint64 `json:"generation"`
}

const persistedJSON = `"persisted"`

// MarshalJSON writes "persisted" or {"generation": N}.
func (o ObservedAt) MarshalJSON() ([]byte, error) {
	if o.Persisted {
		return []byte(persistedJSON), nil
	}
	type live ObservedAt
	return json.Marshal(live(o))
}

// UnmarshalJSON reads what MarshalJSON writes.
func (o *ObservedAt) UnmarshalJSON(data []byte) error {
	if o.Persisted = string(data) == persistedJSON; o.Persisted {
		return nil
	}
	type live ObservedAt
	return json.Unmarshal(data, (*live)(o))
}
