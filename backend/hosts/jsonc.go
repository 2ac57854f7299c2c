package hosts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonc edits JSON that may hold comments and trailing commas. Every byte
// outside the edited member stays as it was.
type jsonc struct{}

const whitespace = " \t\r\n"

func (jsonc) decode(doc []byte) (map[string]any, error) {
	root, err := parseJSONC(doc)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	var values map[string]any
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	return values, decoder.Decode(&values)
}

func (jsonc) set(doc []byte, path []string, value any) ([]byte, error) {
	root, err := parseJSONC(doc)
	if err != nil {
		return nil, err
	}
	style := styleOf(root)
	object := root.Value.(*hujson.Object)
	for depth, name := range path {
		index := memberNamed(object, name)
		if index < 0 {
			index = style.appendMember(object, name, depth+1)
		}
		member := &object.Members[index].Value
		if depth == len(path)-1 {
			if member.Value, err = inlineJSON(value); err != nil {
				return nil, err
			}
			break
		}
		if member.Value.Kind() != '{' {
			member.Value = &hujson.Object{}
		}
		object = member.Value.(*hujson.Object)
	}
	return root.Pack(), nil
}

func (jsonc) remove(doc []byte, path []string) ([]byte, error) {
	root, err := parseJSONC(doc)
	if err != nil {
		return nil, err
	}
	object := root.Value.(*hujson.Object)
	for _, name := range path[:len(path)-1] {
		object = object.Members[memberNamed(object, name)].Value.Value.(*hujson.Object)
	}
	name := path[len(path)-1]
	for index := memberNamed(object, name); index >= 0; index = memberNamed(object, name) {
		removeMember(object, index)
	}
	return root.Pack(), nil
}

// parseJSONC parses a document whose root is an object. A file with nothing
// but comments or white space counts as an empty one.
func parseJSONC(doc []byte) (hujson.Value, error) {
	text := slices.Clone(doc)
	root, err := hujson.Parse(text)
	if err != nil {
		// A last line comment needs its line end, too.
		for _, ending := range []string{"\n", "{}\n", "\n{}\n"} {
			if mended, err := hujson.Parse(slices.Concat(text, []byte(ending))); err == nil && ownsRoot(mended, len(doc)) {
				return mended, nil
			}
		}
		// The rest of the parser's message may quote the file, and so a secret.
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":")
		return root, fmt.Errorf("it is not valid JSON (%s)", place)
	}
	if root.Value.Kind() != '{' {
		return root, errors.New("it is not a JSON object")
	}
	return root, nil
}

// ownsRoot reports whether the root object lies wholly before or wholly after
// the end of the original text, so that mending it guessed at nothing.
func ownsRoot(root hujson.Value, end int) bool {
	return root.Value.Kind() == '{' && (root.EndOffset <= end || root.StartOffset >= end)
}

// memberNamed finds the last member of that name, which is the one that hosts read.
func memberNamed(object *hujson.Object, name string) int {
	for index, member := range slices.Backward(object.Members) {
		if member.Name.Value.(hujson.Literal).String() == name {
			return index
		}
	}
	return -1
}

// inlineJSON renders a string or a list of strings on one line.
func inlineJSON(value any) (hujson.ValueTrimmed, error) {
	switch value := value.(type) {
	case string:
		return hujson.String(value), nil
	case []string:
		list := &hujson.Array{}
		for i, item := range value {
			list.Elements = append(list.Elements, hujson.Value{BeforeExtra: []byte(strings.Repeat(" ", min(i, 1))), Value: hujson.String(item)})
		}
		return list, nil
	default:
		return nil, fmt.Errorf("cannot write a %T", value)
	}
}

// jsonStyle is how a document breaks and indents its lines.
type jsonStyle struct{ newline, indent string }

func styleOf(root hujson.Value) jsonStyle {
	style := jsonStyle{newline: "\n", indent: "  "}
	if bytes.Contains(root.Pack(), []byte("\r\n")) {
		style.newline = "\r\n"
	}
	if members := root.Value.(*hujson.Object).Members; len(members) > 0 {
		before := members[0].Name.BeforeExtra
		if line := bytes.LastIndexByte(before, '\n'); line >= 0 && isBlank(before[line:]) {
			style.indent = string(before[line+1:])
		}
	}
	return style
}

func (s jsonStyle) lineAt(depth int) []byte {
	return []byte(s.newline + strings.Repeat(s.indent, depth))
}

// appendMember adds a null member after the object's last comment, and returns its index.
func (s jsonStyle) appendMember(object *hujson.Object, name string, depth int) int {
	comments := bytes.TrimRight(object.AfterExtra, whitespace)
	member := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: slices.Concat(comments, s.lineAt(depth)), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: []byte(" "), Value: hujson.Literal("null")},
	}
	if hasTrailingComma(object) {
		member.Value.AfterExtra = []byte{}
	}
	object.Members = append(object.Members, member)
	if object.AfterExtra = object.AfterExtra[len(comments):]; !bytes.ContainsRune(object.AfterExtra, '\n') {
		object.AfterExtra = s.lineAt(depth - 1)
	}
	return len(object.Members) - 1
}

// removeMember keeps the comments around the member: they may be about its neighbours.
func removeMember(object *hujson.Object, index int) {
	trailingComma := hasTrailingComma(object)
	member := object.Members[index]
	before := member.Name.BeforeExtra
	if !isBlank(member.Value.AfterExtra) {
		before = slices.Concat(before, member.Value.AfterExtra)
	}
	object.Members = slices.Delete(object.Members, index, index+1)

	next := &object.AfterExtra
	if index < len(object.Members) {
		next = &object.Members[index].Name.BeforeExtra
	} else if index > 0 {
		last := &object.Members[index-1].Value
		if trailingComma {
			last.AfterExtra = append([]byte{}, last.AfterExtra...)
		} else {
			before, last.AfterExtra = slices.Concat(last.AfterExtra, before), nil
		}
	}
	if bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")) || isBlank(before) {
		before = bytes.TrimRight(before, whitespace)
	}
	if *next = slices.Concat(before, *next); len(object.Members) == 0 && isBlank(*next) {
		*next = nil
	}
}

// hasTrailingComma reads what hujson writes as an AfterExtra that is not nil.
func hasTrailingComma(object *hujson.Object) bool {
	return len(object.Members) > 0 && object.Members[len(object.Members)-1].Value.AfterExtra != nil
}

func isBlank(text []byte) bool { return len(bytes.Trim(text, whitespace)) == 0 }
