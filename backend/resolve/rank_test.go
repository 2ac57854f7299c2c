package resolve_test

import (
	"cmp"
	"fmt"
	"strings"

	"bobby/backend/resolve"
)

func explain(r resolve.Ranking) string {
	text := cmp.Or(verdicts[r.Verdict], "chosen")
	for _, m := range r.Matches[:min(len(r.Matches), 3)] {
		text += fmt.Sprintf("\n\t%.2f %v %.30s: %s", m.Confidence, m.Target, m.Text, strings.Join(m.Reasons, "; "))
	}
	return text
}
