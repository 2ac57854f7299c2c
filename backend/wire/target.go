package wire

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Target names an element. One shape serves as a primitive's target and as an
// intent's hints, so whatever bobby returns can be passed back as either.
type Target struct {
	Ref            string     `json:"ref,omitempty" check:"max=32" doc:"A short name that bobby gave to one element. It ends when the page navigates."`
	Role           string     `json:"role,omitempty" check:"max=64"`
	AccessibleName string     `json:"accessibleName,omitempty" check:"max=1024"`
	Ordinal        *int       `json:"ordinal,omitempty" check:"min=0" doc:"Zero-based, among the same role and name."`
	NearText       *TextMatch `json:"nearText,omitempty"`
	FramePath      []string   `json:"framePath,omitempty" check:"max=16" doc:"CSS selectors of the enclosing frames, outermost first."`
	ShadowPath     []string   `json:"shadowPath,omitempty" check:"max=16" doc:"CSS selectors of the enclosing shadow hosts, outermost first."`
	CSS            string     `json:"css,omitempty" check:"max=1024"`
	TestID         string     `json:"testId,omitempty" check:"max=1024"`
	Label          string     `json:"label,omitempty" check:"max=1024"`
	Text           string     `json:"text,omitempty" check:"max=1024"`
	AllowBestMatch bool       `json:"allowBestMatch,omitempty" doc:"Take the best of several close matches."`
}

// Identifies reports whether the target says which element it means, rather
// than only what kind of element or where to look.
func (t Target) Identifies() bool {
	return t.Ref != "" || t.AccessibleName != "" || t.Ordinal != nil || t.NearText != nil ||
		t.CSS != "" || t.TestID != "" || t.Label != "" || t.Text != ""
}

// Empty reports whether the target constrains nothing.
func (t Target) Empty() bool {
	return !t.Identifies() && t.Role == "" && len(t.FramePath) == 0 && len(t.ShadowPath) == 0
}

// String is the short form used in messages, such as `link "Edit" ordinal=2`.
func (t Target) String() string {
	var parts []string
	add := func(present bool, format string, value any) {
		if present {
			parts = append(parts, fmt.Sprintf(format, value))
		}
	}
	add(t.Role != "", "%s", t.Role)
	add(t.AccessibleName != "", "%q", t.AccessibleName)
	add(t.Ref != "", "ref=%s", t.Ref)
	if t.NearText != nil {
		add(true, "nearText=%q", t.NearText.Value)
	}
	add(t.CSS != "", "css=%q", t.CSS)
	add(t.TestID != "", "testId=%q", t.TestID)
	add(t.Label != "", "label=%q", t.Label)
	add(t.Text != "", "text=%q", t.Text)
	if t.Ordinal != nil {
		add(true, "ordinal=%d", *t.Ordinal)
	}
	add(len(t.FramePath) > 0, "framePath=%s", quotedList(t.FramePath))
	add(len(t.ShadowPath) > 0, "shadowPath=%s", quotedList(t.ShadowPath))
	return strings.Join(parts, " ")
}

// quotedList can be copied into JSON, which the commas that %q leaves out would prevent.
func quotedList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = strconv.Quote(item)
	}
	return "[" + strings.Join(quoted, ",") + "]"
}

// MatchKind is how a TextMatch compares.
type MatchKind string

// The ways to compare text.
const (
	MatchExact    MatchKind = "exact"
	MatchContains MatchKind = "contains"
	MatchRegex    MatchKind = "regex"
)

// Enum lists every way to compare text.
func (MatchKind) Enum() []MatchKind { return []MatchKind{MatchExact, MatchContains, MatchRegex} }

// TextMatch is a test on text.
type TextMatch struct {
	Kind  MatchKind `json:"kind" check:"required"`
	Value string    `json:"value" check:"required,max=4096"`
}

// Compile returns the test as a function. Runs of white space count as one
// space, except under a regex, which is RE2 and so takes linear time.
func (m TextMatch) Compile() (func(text string) bool, error) {
	want := squeeze(m.Value)
	switch m.Kind {
	case MatchRegex:
		pattern, err := regexp.Compile(m.Value)
		if err != nil {
			// The parser's own message would repeat the pattern.
			return nil, Fail(InvalidRequest, "the matcher's value is not an RE2 regular expression").
				WithRepair("mend the pattern; look-around and back-references are not supported")
		}
		return func(text string) bool { return pattern.MatchString(text) || pattern.MatchString(squeeze(text)) }, nil
	case MatchContains:
		return func(text string) bool { return strings.Contains(squeeze(text), want) }, nil
	default:
		return func(text string) bool { return squeeze(text) == want }, nil
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
