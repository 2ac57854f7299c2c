//go:build !windows && !darwin

package autostart

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func (e Entry) path() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "autostart", e.Name+".desktop"), err
}

// execEscaper applies both of the desktop entry format's escapings: that of a quoted argument, then that of a value.
var execEscaper = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)

func (e Entry) content() string {
	quoted := make([]string, len(e.Command))
	for i, argument := range e.Command {
		quoted[i] = `"` + execEscaper.Replace(argument) + `"`
	}
	return fmt.Sprintf("[Desktop Entry]\nType=Application\nName=%[1]s\nIcon=%[1]s\nExec=%s\n", e.Name, strings.Join(quoted, " "))
}

// switchedOff recognizes an entry that the desktop's own settings disabled.
func switchedOff(content string) bool {
	return strings.Contains(content, "\nHidden=true") || strings.Contains(content, "\nX-GNOME-Autostart-enabled=false")
}
