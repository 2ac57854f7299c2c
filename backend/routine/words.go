package routine

import (
	"cmp"
	"fmt"
	"strings"

	"bobby/backend/wire"
)

// Words says in plain words what the step does.
func (s Step) Words() string {
	var parts []string
	for _, a := range aimsOf(s.Tool, s.Args) {
		parts = append(parts, s.wordsFor(a))
	}
	if len(parts) > 0 {
		sentence := strings.Join(parts, "; ")
		return strings.ToUpper(sentence[:1]) + sentence[1:]
	}
	switch s.Tool {
	case "navigate":
		return cmp.Or(prefixed("Open ", s.Args.text("url")), "Go "+s.Args.text("action"))
	case "intent_extract":
		for _, field := range s.Args.fields() {
			parts = append(parts, field.text("name"))
		}
		return "Read " + strings.Join(parts, ", ")
	case "intent_wait_for_state", "wait_for":
		return "Wait for " + conditionWords(s.Args)
	case dismissTool:
		return "Close the banner, if there is one"
	default:
		return wire.ToolNamed(s.Tool).Title + prefixed(": ", s.Args.text("purpose"))
	}
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func (s Step) wordsFor(a aim) string {
	target := a.target()
	control := quoted(cmp.Or(s.Controls[a.key].Name, a.text("name"), a.text("purpose"), target.text("accessibleName"),
		target.text("label"), target.text("text"), target.text("css"), a.text("selector"), target.text("role"), "the page"))
	switch s.Tool {
	case "dialog":
		return a.text("action") + " the dialog" + prefixed(" with ", a.text("text"))
	case "press_key":
		return "press the key " + a.text("key") + " in " + control
	case "hover", "scroll":
		return s.Tool + " over " + control
	case "click", "intent_follow", "intent_submit_and_verify":
		wait := a.member("expectedState")
		if wait == nil {
			wait = a.member("expectedDestination")
		}
		return "press " + control + prefixed(", and expect ", conditionWords(wait))
	default:
		return a.entryWords(control)
	}
}

func (a aim) entryWords(control string) string {
	key := a.entryKey()
	entered := strings.Trim(fmt.Sprint(a.entry[key]), "[]")
	switch checked, isTick := a.entry["checked"]; {
	case checked == true:
		return "tick " + control
	case checked == false:
		return "untick " + control
	case isTick:
		return fmt.Sprintf("tick %s if %v", control, checked)
	case a.entry.text("secret") != "":
		return "type the secret " + a.entry.text("secret") + " in " + control
	case key == "" || entered == "":
		return "clear " + control
	case key == "paths":
		return "upload " + entered + " to " + control
	case strings.HasPrefix(a.entry.text("kind"), "select"):
		return "choose " + entered + " in " + control
	default:
		return "type " + entered + " in " + control
	}
}

func quoted(text string) string { return "“" + text + "”" }

func conditionWords(wait object) string {
	condition := wait.member("condition")
	matched := quoted(condition.member("matcher").text("value"))
	switch wire.ConditionKind(condition.text("kind")) {
	case wire.ConditionText, wire.ConditionValue:
		return "the text " + matched
	case wire.ConditionURL:
		return "the address " + matched
	case wire.ConditionElement:
		return "an element to be " + condition.text("state")
	case wire.ConditionDocument, wire.ConditionNetworkQuiet:
		return "the page to settle"
	default:
		return ""
	}
}

// Describe is the routine as agents and the owner are shown it.
func (r *Routine) Describe() wire.Routine {
	described := wire.Routine{Name: r.Name, URL: r.URL(), Inputs: r.InputNames()}
	for _, step := range r.Steps {
		described.Steps = append(described.Steps, step.Words())
	}
	return described
}
