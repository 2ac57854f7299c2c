package wire

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var (
	// The fields that hold what a page shows or is given, where 12 can only mean "12".
	holdsPageText = regexp.MustCompile(`(^|\.)(value|values\[\d+\]|text|accessibleName)$`)
	refPattern    = regexp.MustCompile(`^e\d+$`)
)

// plainMeaning rewrites JSON of the wrong type whose meaning is plain, as models often send it.
// Anything else is returned as it is, to be refused by the field's own rule.
func plainMeaning(data []byte, path string, t reflect.Type) []byte {
	if t.Kind() == reflect.String {
		if isNumber := data[0] == '-' || data[0] >= '0' && data[0] <= '9'; isNumber && holdsPageText.MatchString(path) {
			return []byte(`"` + string(data) + `"`) // as written, so that 1.50 keeps its zero
		}
		return data
	}
	var text string
	if data[0] != '"' || t == timeType || t == reflect.TypeFor[[]byte]() || json.Unmarshal(data, &text) != nil {
		return data
	}
	if t == reflect.TypeFor[Target]() && refPattern.MatchString(text) {
		return []byte(`{"ref":"` + text + `"}`)
	}
	if t.Kind() == reflect.Bool {
		text = strings.ToLower(text)
	}
	return unquoted(data, text)
}

// unquoted is the JSON in text, or else data.
func unquoted(data []byte, text string) []byte {
	inner := bytes.TrimSpace([]byte(text))
	if depthOf(inner) > MaxJSONDepth || !json.Valid(inner) || string(inner) == "null" {
		return data
	}
	return inner
}

var (
	hostAndPort = regexp.MustCompile(`^([\pL\pN_.-]+|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?(?:[/?#]|$)`)
	// These are not hosts, even before a number.
	bareSchemes = []string{"about", "blob", "chrome", "data", "file", "javascript", "mailto", "sms", "tel"}
)

// withScheme completes an address as a person types it, such as localhost:3000/x or example.com.
func withScheme(address string) string {
	typed := strings.TrimSpace(address)
	parts := hostAndPort.FindStringSubmatch(typed)
	if parts == nil {
		return address
	}
	host, port := strings.ToLower(parts[1]), parts[2]
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	local := host == "localhost" || strings.HasSuffix(host, ".localhost") || ip.IsLoopback() || ip.IsPrivate()
	dotted := err == nil || strings.Contains(strings.Trim(host, "."), ".")
	switch {
	case slices.Contains(bareSchemes, host), !local && !dotted && port == "":
		return address
	case port == "443", port == "" && !local:
		return "https://" + typed
	default:
		return "http://" + typed
	}
}
