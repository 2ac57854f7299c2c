package routine

import (
	"encoding/json"
	"maps"
	"slices"

	"bobby/backend/wire"
)

// object is a tool's arguments, or a part of them, as JSON.
type object map[string]any

func asObject(value any) object {
	if members, ok := value.(map[string]any); ok {
		return members
	}
	members, _ := value.(object)
	return members
}

// objectOf copies a value through its JSON.
func objectOf(value any) object {
	data, _ := json.Marshal(value) // arguments came as JSON
	var members object
	_ = json.Unmarshal(data, &members)
	return members
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) member(key string) object { return asObject(o[key]) }

func (o object) list(key string) []any {
	items, _ := o[key].([]any)
	return items
}

// fields are those of a form or an extraction.
func (o object) fields() []object {
	var all []object
	for _, item := range o.list("fields") {
		all = append(all, asObject(item))
	}
	return all
}

// A place is the sort of text that an input is put into, which decides how it is escaped.
type place int

const (
	inWords    place = iota // a purpose, a name or a matcher's text
	inEntry                 // what is typed or chosen
	inAddress               // a URL to open
	inSelector              // CSS
	inPattern               // a regular expression
	inCode                  // a script
	inKeyword               // bobby's own vocabulary
)

var placeByKey = map[string]place{
	"url": inAddress, "css": inSelector, "selector": inSelector, "framePath": inSelector, "shadowPath": inSelector,
	"expression": inCode, "values": inEntry, "paths": inEntry, "checked": inEntry,
	"kind": inKeyword, "role": inKeyword, "state": inKeyword, "ready": inKeyword, "action": inKeyword, "button": inKeyword,
	"key": inKeyword, "secret": inKeyword, "attribute": inKeyword, "evidenceDetail": inKeyword, "schema": inKeyword,
	"ignoreResourceTypes": inKeyword,
}

func (o object) placeOf(key string, isTop bool) place {
	kind := o.text("kind")
	switch {
	case key == "value" && kind == string(wire.MatchRegex):
		return inPattern
	case key == "value" && (kind == string(wire.SetText) || kind == string(wire.SelectOne)), isTop && (key == "text" || key == "value"):
		return inEntry
	default:
		return placeByKey[key]
	}
}

// rewriteTexts changes every text in the arguments, other than keywords. A text in a list may become several.
func (o object) rewriteTexts(isTop bool, rewrite func(text string, at place, inList bool) []string) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		at := o.placeOf(key, isTop)
		if at == inKeyword {
			continue
		}
		switch value := o[key].(type) {
		case string:
			o[key] = rewrite(value, at, false)[0]
		case []any:
			items := []any{}
			for _, item := range value {
				text, isText := item.(string)
				if !isText {
					asObject(item).rewriteTexts(false, rewrite)
					items = append(items, item)
					continue
				}
				for _, each := range rewrite(text, at, true) {
					items = append(items, each)
				}
			}
			o[key] = items
		default:
			asObject(value).rewriteTexts(false, rewrite)
		}
	}
}

// An aim is the part of a step's arguments that is about one control.
type aim struct {
	object
	// key is its control's among the step's controls, and hints the member that holds its target.
	key, hints string
	// entry holds what is typed or chosen, if anything is.
	entry object
}

func aimsOf(tool string, args object) []aim {
	switch tool {
	case "intent_complete_form":
		var aims []aim
		for _, field := range args.fields() {
			aims = append(aims, aim{field, field.text("name"), "hints", field.member("value")})
		}
		return aims
	case "intent_fill":
		return []aim{{args, SoleControl, "hints", args.member("value")}}
	case "intent_submit_and_verify", "intent_follow":
		return []aim{{args, SoleControl, "hints", nil}}
	case "type_text", "upload_files", "dialog":
		return []aim{{args, SoleControl, "target", args}}
	case "click", "press_key", "hover", "scroll":
		return []aim{{args, SoleControl, "target", nil}}
	default:
		return nil
	}
}

// entryKey is the member of the entry that holds its value, or "".
func (a aim) entryKey() string {
	for _, key := range []string{"text", "value", "values", "paths"} {
		if _, present := a.entry[key]; present {
			return key
		}
	}
	return ""
}

func (a aim) target() object { return asObject(a.object[a.hints]) }
