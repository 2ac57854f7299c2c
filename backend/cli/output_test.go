package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"bobby/backend/wire"
)

const hostile = "a\x1b[2J\u009b\r\u202e\U000E0041z"

func printed(write func(*cobra.Command)) string {
	var out strings.Builder
	cmd := &cobra.Command{}
	cmd.SetOut(&out)
	write(cmd)
	return out.String()
}

func TestJSONEscapesWhatATerminalWouldObeyAndLosesNothing(t *testing.T) {
	text := printed(func(cmd *cobra.Command) {
		if err := printJSON(cmd, hostile); err != nil {
			t.Fatal(err)
		}
	})
	var back string
	if err := json.Unmarshal([]byte(text), &back); err != nil || back != hostile || strings.ContainsFunc(text, wire.Unprintable) {
		t.Errorf("printed %q, which reads back as %q, %v", text, back, err)
	}
}

func TestACellCannotForgeARowOrAColumn(t *testing.T) {
	got := printed(func(cmd *cobra.Command) { printTable(cmd, []string{"A", "B"}, [][]string{{"1\n2\t3", hostile}}) })
	if want := "A      B\n1 2 3  a[2Jz\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
