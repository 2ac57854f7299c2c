package wire

// ConditionKind selects which fields of a Condition apply.
type ConditionKind string

// The kinds of condition.
const (
	ConditionElement      ConditionKind = "element"
	ConditionText         ConditionKind = "text"
	ConditionValue        ConditionKind = "value"
	ConditionURL          ConditionKind = "url"
	ConditionDocument     ConditionKind = "document"
	ConditionNetworkQuiet ConditionKind = "networkQuiet"
)

// Enum lists every kind of condition.
func (ConditionKind) Enum() []ConditionKind {
	return []ConditionKind{ConditionElement, ConditionText, ConditionValue, ConditionURL, ConditionDocument, ConditionNetworkQuiet}
}

// ElementState is what an element condition waits for.
type ElementState string

// The element states.
const (
	StateAttached ElementState = "attached"
	StateDetached ElementState = "detached"
	StateVisible  ElementState = "visible"
	StateHidden   ElementState = "hidden"
	StateEnabled  ElementState = "enabled"
	StateDisabled ElementState = "disabled"
)

// Enum lists every element state.
func (ElementState) Enum() []ElementState {
	return []ElementState{StateAttached, StateDetached, StateVisible, StateHidden, StateEnabled, StateDisabled}
}

// Readiness is how far a document has loaded.
type Readiness string

// The stages of loading.
const (
	ReadyCommit           Readiness = "commit"
	ReadyDOMContentLoaded Readiness = "domContentLoaded"
	ReadyInteractive      Readiness = "interactive"
	ReadyNetworkIdle      Readiness = "networkIdle"
)

// Enum lists every stage of loading.
func (Readiness) Enum() []Readiness {
	return []Readiness{ReadyCommit, ReadyDOMContentLoaded, ReadyInteractive, ReadyNetworkIdle}
}

// Condition is a state of the page to wait for.
type Condition struct {
	Kind    ConditionKind `json:"kind" check:"required"`
	Target  Target        `json:"target,omitzero"`
	State   ElementState  `json:"state,omitempty"`
	Matcher *TextMatch    `json:"matcher,omitempty"`
	Ready   Readiness     `json:"ready,omitempty"`

	IdleMs              *int     `json:"idleMs,omitempty" check:"min=0,max=60000" doc:"Default 500."`
	MaxInFlight         int      `json:"maxInFlight,omitempty" check:"min=0"`
	IgnoreURLSubstrings []string `json:"ignoreUrlSubstrings,omitempty" check:"max=64"`
	IgnoreResourceTypes []string `json:"ignoreResourceTypes,omitempty" check:"max=64"`
	IgnoreLongLived     bool     `json:"ignoreLongLived,omitempty"`
}

// Wait is a condition with the time allowed for it.
type Wait struct {
	Condition Condition `json:"condition" check:"required"`
	TimeoutMs *int      `json:"timeoutMs,omitempty" check:"min=0,max=300000" doc:"Default 10000."`
}
