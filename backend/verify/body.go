package verify

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sent is what a request's address and body say about it.
type Sent struct {
	// Carries is how many of the form's values it holds.
	Carries int `toml:"carries,omitempty"`
	// Reads marks a GraphQL query, which changes nothing whatever its method.
	Reads bool `toml:"reads,omitempty"`
}

// Distinctive returns the values by which a request or a message could be known, longest first.
func Distinctive(values []string) []string {
	const shortest = 3
	var kept []string
	for _, value := range values {
		value = strings.TrimSpace(value)
		if utf8.RuneCountInString(value) >= shortest && !slices.Contains([]string{"true", "false", "null", "none"}, value) && !slices.Contains(kept, value) {
			kept = append(kept, value)
		}
	}
	slices.SortStableFunc(kept, func(a, b string) int { return len(b) - len(a) })
	return kept
}

var (
	graphQuery = regexp.MustCompile(`"query"\s*:\s*"(\s|\\n)*(query\b|\{)`)
	escapes    = regexp.MustCompile(`(%[0-9a-fA-F]{2})+|(\\u[0-9a-fA-F]{4})+|\\[nrt]`)
)

// ReadSent looks for distinctive values in a request, however it encodes them.
func ReadSent(address, body string, values []string) Sent {
	sent := Sent{Reads: graphQuery.MatchString(body) && !strings.Contains(body, `"mutation`)}
	_, query, _ := strings.Cut(address, "?")
	text := query + " " + body
	decoded := lettersOf(escapes.ReplaceAllStringFunc(text, func(escaped string) (plain string) {
		// What cannot be decoded matches nothing.
		if escaped[0] == '%' {
			plain, _ = url.PathUnescape(escaped)
		} else {
			_ = json.Unmarshal([]byte(`"`+escaped+`"`), &plain)
		}
		return plain
	}))
	for _, value := range values {
		if letters := lettersOf(value); strings.Contains(text, value) || len(letters) > 3 && strings.Contains(decoded, letters) {
			sent.Carries++
		}
	}
	return sent
}

// lettersOf leaves out what masks and encodings change.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Answer is what the body of an answer says. It is empty if that is nothing plain.
type Answer string

// What a body may say.
const (
	Accepts Answer = "accepts"
	Refuses Answer = "refuses"
	// Breaks is a fault of the server's, after which anything may have been stored.
	Breaks Answer = "breaks"
	// Wavers is an error beside a result, or words that only sound like a refusal.
	Wavers Answer = "wavers"
	// Unfinished is data that has not all come.
	Unfinished Answer = "unfinished"
)

// ReadAnswer reads a response's body, or a message on a socket. What it repeats of the form's values says nothing.
func ReadAnswer(body string, values []string) Answer {
	const longestSentence = 200
	for _, value := range values {
		if strings.Contains(value, " ") {
			body = strings.ReplaceAll(body, value, "…")
		}
	}
	var value any
	// Socket protocols put a number before their JSON.
	if json.Unmarshal([]byte(strings.TrimLeft(body, "0123456789")), &value) == nil {
		return readValue(value)
	}
	if len(body) <= longestSentence && toneOfWords(body) >= troubled {
		return Wavers
	}
	return ""
}

func readValue(value any) Answer {
	switch typed := value.(type) {
	case map[string]any:
		return readObject(typed)
	case []any:
		// A batch of answers, or an event's name with its payload. A longer list is data.
		const longestBatch = 5
		var all Answer
		for i := 0; len(typed) <= longestBatch && i < len(typed); i++ {
			all = together(all, readValue(typed[i]))
		}
		return all
	default:
		return ""
	}
}

func together(a, b Answer) Answer {
	if a == "" || b == "" || a == b {
		return cmp.Or(a, b)
	}
	return Wavers
}

func readObject(object map[string]any) Answer {
	fields := map[string]any{}
	for key, value := range object {
		fields[lettersOf(key)] = value
	}
	yes, no, broken := flagsOf(fields)
	var problems []any
	for _, key := range []string{"error", "errors", "usererrors", "fielderrors", "validationerrors", "errormessage"} {
		if isSet(fields[key]) {
			no, problems = true, append(problems, fields[key])
		}
	}
	said, _ := json.Marshal(append(problems, fields["message"], fields["msg"], fields["reason"])) // it was decoded from JSON
	result := resultOf(fields["data"])
	switch {
	case broken, no && troubleWords.in(string(said)):
		return Breaks
	case no && (yes || result == Accepts && len(problems) > 0 || isSet(fields["id"]) && fields["jsonrpc"] == nil):
		return Wavers
	case no:
		return Refuses
	case result != "" && result != Accepts:
		return result
	case yes:
		return Accepts
	case refusalWords.in(string(said)):
		return Wavers
	default:
		return ""
	}
}

// flagsOf reads the fields in which servers say how a call went.
func flagsOf(fields map[string]any) (yes, no, broken bool) {
	for _, key := range []string{"ok", "success", "succeeded", "status", "statuscode", "code", "result", "type"} {
		switch flag := fields[key].(type) {
		case bool:
			yes, no = yes || flag, no || !flag && key != "result"
		case float64:
			no = no || flag >= http.StatusBadRequest && flag < http.StatusInternalServerError
			broken = broken || flag >= http.StatusInternalServerError && flag < 600
		case string:
			flag = strings.ToLower(flag)
			yes = yes || slices.Contains([]string{"ok", "success"}, flag)
			no = no || slices.Contains([]string{"error", "fail", "failed", "failure", "invalid", "declined", "rejected", "denied"}, flag)
		}
	}
	return yes, no, broken && !yes
}

// resultOf reads GraphQL's data, in which each operation may report errors of its own.
func resultOf(data any) Answer {
	operations, _ := data.(map[string]any)
	var all Answer
	for _, result := range operations {
		answer := Answer("")
		if object, ok := result.(map[string]any); ok {
			answer = readObject(object)
		}
		if answer == "" && isSet(result) {
			answer = Accepts
		}
		all = together(all, answer)
	}
	return all
}

func isSet(value any) bool {
	switch typed := value.(type) {
	case map[string]any:
		return len(typed) > 0
	case []any:
		return len(typed) > 0
	default:
		return value != nil && value != false && value != "" && value != 0.0
	}
}
