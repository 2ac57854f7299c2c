package autostart

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
)

const launchAgent = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>%s</string>
  <key>ProgramArguments</key><array>%s</array>
  <key>RunAtLoad</key><true/>
</dict>
</plist>
`

func (e Entry) path() (string, error) {
	home, err := os.UserHomeDir()
	return filepath.Join(home, "Library", "LaunchAgents", e.Name+".plist"), err
}

func (e Entry) content() string {
	var arguments strings.Builder
	for _, argument := range e.Command {
		fmt.Fprintf(&arguments, "<string>%s</string>", html.EscapeString(argument))
	}
	return fmt.Sprintf(launchAgent, html.EscapeString(e.Name), arguments.String())
}

// switchedOff recognizes an agent that `launchctl unload -w` disabled.
func switchedOff(content string) bool { return strings.Contains(content, "<key>Disabled</key>") }
