package tomledit

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Key is the path to a value or a table.
type Key []string

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// With returns the key of a member.
func (k Key) With(names ...string) Key { return slices.Concat(k, names) }

// holds reports whether other is k or lies under it.
func (k Key) holds(other Key) bool { return len(k) <= len(other) && slices.Equal(k, other[:len(k)]) }

func (k Key) String() string {
	parts := slices.Clone(k)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// span is a range of a file's bytes.
type span struct{ start, end int }

// entry is a section header or a key with its value, as it stands in the file.
type entry struct {
	key     Key
	section Key // the header that it is or comes under
	line    int
	lines   span // whole lines, with any trailing comment
	value   span // empty for a header
}

func (e entry) isHeader() bool { return e.value == span{} }

// outline lists a file's entries, up to its first syntax error.
func outline(text []byte) []entry {
	var parser unstable.Parser
	parser.Reset(text)
	var entries []entry
	var section Key
	for parser.NextExpression() {
		node := parser.Expression()
		name, place := keyOf(node)
		found := entry{line: 1 + bytes.Count(text[:place.start], []byte("\n"))}
		if node.Kind == unstable.KeyValue {
			rest := bytes.TrimLeft(text[place.end:], " \t=")
			place.end = int(node.Raw.Offset + node.Raw.Length)
			found.key, found.value = section.With(name...), span{len(text) - len(rest), place.end}
		} else {
			found.key, section = name, name
		}
		found.section, found.lines = section, wholeLines(text, place)
		entries = append(entries, found)
	}
	return entries
}

func keyOf(node *unstable.Node) (Key, span) {
	var name Key
	var place span
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		if name == nil {
			place.start = int(part.Raw.Offset)
		}
		name, place.end = append(name, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return name, place
}

func wholeLines(text []byte, s span) span {
	lines := span{bytes.LastIndexByte(text[:s.start], '\n') + 1, len(text)}
	if end := bytes.IndexByte(text[s.end:], '\n'); end >= 0 {
		lines.end = s.end + end + 1
	}
	return lines
}

// LineOf is the line that sets a key or, failing that, opens its section; or 0.
func LineOf(text []byte, k Key) int {
	entries := outline(text)
	for ; len(k) > 0; k = k[:len(k)-1] {
		for _, e := range entries {
			if k.holds(e.key) {
				return e.line
			}
		}
	}
	return 0
}

var assignment = regexp.MustCompile(`^\s*([A-Za-z0-9_.-]+)\s*=`)

// KeyOnLine is the key that a broken line belongs to, as far as can be told.
func KeyOnLine(text []byte, line int) Key {
	var section Key
	parsed := 0
	for _, e := range outline(text) {
		if e.line == line {
			return e.key
		}
		if e.line < line {
			section, parsed = e.section, e.lines.end
		}
	}
	for rest := range bytes.Lines(text[parsed:]) {
		if match := assignment.FindSubmatch(rest); match != nil {
			return section.With(strings.Split(string(match[1]), ".")...)
		}
		if trimmed := bytes.TrimSpace(rest); len(trimmed) > 0 && trimmed[0] != '#' {
			break
		}
	}
	return nil
}
