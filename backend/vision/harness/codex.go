package harness

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"bobby/backend/vision"
)

const codexAdapter = "codex-acp"

// ErrNoCodexAdapter explains a `codex acp` that did not speak ACP.
var ErrNoCodexAdapter = vision.Lost("Codex has no `acp` command; its ACP adapter is the program %s", codexAdapter).
	WithRepair("ask the owner to install %s and put it on PATH", codexAdapter)

func isCodexACP(command string, args []string) bool {
	return strings.TrimSuffix(filepath.Base(command), filepath.Ext(command)) == "codex" && slices.Equal(args, []string{"acp"})
}

// Adapted returns the command line to run. For `codex acp`, which older
// configurations name, that is Codex's adapter if it is installed.
func Adapted(command string, args []string) (string, []string) {
	if isCodexACP(command, args) {
		if _, err := exec.LookPath(codexAdapter); err == nil {
			return codexAdapter, nil
		}
	}
	return command, args
}

// Check says why a command line is unlikely to start a harness, and else returns its program.
func Check(command string, args []string) (path string, err error) {
	if command, args = Adapted(command, args); isCodexACP(command, args) {
		return "", ErrNoCodexAdapter
	}
	return Find(command)
}
