package hosts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// drawConfig writes a config whose comments may stand between any two tokens outside bobby's entry.
func drawConfig(t *rapid.T) string {
	comments := 0
	gap := func() string {
		comments++
		pattern := rapid.SampledFrom([]string{"", " ", "\n  ", "\r\n\t", " // c#\n", "/* c# */", "\n// c#\r\n  "}).Draw(t, "gap")
		return strings.ReplaceAll(pattern, "#", fmt.Sprint(comments))
	}
	object := func(members ...string) string {
		members = rapid.Permutation(members).Draw(t, "order")[:rapid.IntRange(0, len(members)).Draw(t, "size")]
		for i, member := range members {
			members[i] = gap() + member + gap()
		}
		if len(members) > 0 && rapid.Bool().Draw(t, "trailing comma") {
			members = append(members, "")
		}
		return "{" + strings.Join(members, ",") + gap() + "}"
	}
	servers := object(`"a":`+gap()+`{}`, `"b":`+gap()+`[1]`, `"bobby": {"command": "old"}`)
	return gap() + object(`"theme": "dark"`, `"mcpServers":`+gap()+servers) + gap()
}

func TestNoLayoutLosesACommentOrASetting(t *testing.T) {
	h, l := host{format: jsonc{}, servers: "mcpServers"}, launch{program: `C:\Program Files\bobby.exe`, home: "/h"}
	comments := regexp.MustCompile(`c\d+`)
	rapid.Check(t, func(t *rapid.T) {
		before := []byte(drawConfig(t))
		entry, others, err := split(h, before)
		if err != nil {
			t.Fatalf("%v in\n%s", err, before)
		}
		check := func(doc []byte, err error) map[string]any {
			entry, othersNow, parseErr := split(h, doc)
			kept := slices.Equal(comments.FindAllString(string(doc), -1), comments.FindAllString(string(before), -1))
			if err != nil || parseErr != nil || othersNow != others || !kept {
				t.Fatalf("%v, %v: the edit turned\n%s\ninto\n%s", err, parseErr, before, doc)
			}
			return entry
		}
		added, err := l.addTo(h, before, entry)
		if missing := l.missingFrom(h, check(added, err)); len(missing) > 0 {
			t.Fatalf("%v is missing from\n%s", missing, added)
		}
		if left := check(h.format.remove(added, []string{h.servers, serverName})); left != nil {
			t.Fatalf("removal left %v", left)
		}
	})
}
