// Package routine turns what a workflow did into steps that can be run again.
//
// A routine's file holds no value that was typed or chosen: each is an input.
// A value stays text wherever it is put, in an address, a selector or a pattern.
// The runtime runs the steps; this package makes, checks and keeps them.
package routine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"bobby/backend/likeness"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// Version is the format of a routine's file.
const Version = 1

const mostSteps = 256

// Routine is the content of one file.
type Routine struct {
	Version int `json:"version"`
	// Name and Agent are read from the file's name, so that a copy is a routine of its own.
	Name  wire.RoutineName `json:"-"`
	Agent string           `json:"-"`
	wire.SessionCreate
	// Landing is the page that the first address led to, if that was another.
	Landing string `json:"landing,omitempty"`
	// Sites are all those that the steps were on.
	Sites  []string `json:"sites"`
	Inputs []Input  `json:"inputs"`
	Steps  []Step   `json:"steps"`

	// source is the file as it was read.
	source []byte
}

// Input is a value that each run supplies.
type Input struct {
	Name string `json:"name"`
	// List means that it may hold several options or files.
	List bool `json:"list,omitempty"`
	// Sensitive marks a password, one-time code or card number.
	Sensitive bool `json:"sensitive,omitempty"`
}

// Step is one page tool, with {{name}} where an input goes.
type Step struct {
	Tool string `json:"tool"`
	Args object `json:"args"`
	// Tab counts the tabs in the order of their first use, from 0.
	Tab int `json:"tab,omitempty"`
	// Submits means that the site may store something, so that a run past it is never repeated.
	Submits bool `json:"submits,omitempty"`
	// Controls are those that were verified, by field name or as "control". One that is absent is resolved afresh.
	Controls map[string]likeness.Control `json:"controls,omitempty"`
}

// SoleControl is the key of the control of a step that has no fields.
const SoleControl = "control"

// InputNames lists the inputs in the order of their first use.
func (r *Routine) InputNames() []string {
	names := []string{}
	for _, input := range r.Inputs {
		names = append(names, input.Name)
	}
	return names
}

// URL is the first address.
func (r *Routine) URL() string { return r.Steps[0].Args.text("url") }

// startsAt reports whether an address is the first page, whatever its query and inputs.
func (r *Routine) startsAt(address string) bool {
	pageOf := func(link string) string {
		page := strings.TrimSuffix(site.WithoutQuery(link), "/")
		if _, route, routed := strings.Cut(site.Page(link), "#"); routed {
			page += "#" + site.WithoutQuery(route)
		}
		return page
	}
	return slices.ContainsFunc([]string{r.URL(), r.Landing}, func(first string) bool {
		parts := placeholder.Split(pageOf(first), -1)
		for i := range parts {
			parts[i] = regexp.QuoteMeta(parts[i])
		}
		matches, _ := regexp.MatchString("^"+strings.Join(parts, ".+")+"$", pageOf(address)) // every part is quoted
		return matches && site.Key(first) != ""
	})
}

var inputName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_]([\pL\pM\pN_ .-]{0,62}[\pL\pM\pN_])?$`) })

func checkInputNames(names []string) error {
	for i, name := range names {
		if !inputName().MatchString(name) {
			return fmt.Errorf("the input %q must be named with up to 64 letters, digits, spaces, dots, dashes or underscores", name)
		}
		if at := slices.IndexFunc(names[:i], func(other string) bool { return SameName(name, other) }); at >= 0 {
			return fmt.Errorf("the inputs %q and %q would have the same header in a file", names[at], name)
		}
	}
	return nil
}

// check finds the slips of a person who edited the file.
func (r *Routine) check() error {
	switch {
	case r.Version != Version:
		return fmt.Errorf("its format version is %d, and this release reads %d", r.Version, Version)
	case len(r.Steps) == 0 || len(r.Steps) > mostSteps:
		return fmt.Errorf("it must have 1 to %d steps", mostSteps)
	case r.Steps[0].Tool != "navigate":
		return fmt.Errorf("its first step must be navigate, and is %q", r.Steps[0].Tool)
	}
	if err := checkInputNames(r.InputNames()); err != nil {
		return err
	}
	samples := wire.RoutineInputs{}
	for _, input := range r.Inputs {
		samples[input.Name] = "1"
	}
	_, err := r.Plan(samples)
	if failure := wire.FailureOf(err); failure != nil {
		return fmt.Errorf("%s", failure.Message)
	}
	return nil
}

// Extracted names what the steps read, in order.
func (r *Routine) Extracted() []string {
	var names []string
	for _, step := range r.Steps {
		for _, field := range step.Args.fields() {
			if name := field.text("name"); step.Tool == "intent_extract" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Submits counts the steps that may store something.
func (r *Routine) Submits() int {
	return len(slices.DeleteFunc(slices.Clone(r.Steps), func(step Step) bool { return !step.Submits }))
}
