package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// KillRenderers kills the processes that draw web pages, among a process's descendants.
func KillRenderers(parent int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(child)
			command, _ := os.ReadFile("/proc/" + child + "/cmdline")
			name, _ := os.ReadFile("/proc/" + child + "/comm")
			if strings.Contains(string(command), "--type=renderer") || strings.HasPrefix(string(name), "Isolated Web") {
				if renderer, err := os.FindProcess(pid); err == nil {
					_ = renderer.Kill()
				}
			}
			KillRenderers(pid)
		}
	}
}
