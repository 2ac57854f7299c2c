package hosts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"bobby/backend/config"
	"bobby/backend/wire"
)

const stdioCommand = "mcp-stdio"

// launch is how a host starts bobby.
type launch struct {
	program string
	home    string // empty when bobby finds its home with no help from the environment
	config  string // empty for the home's own config file
	agent   string
}

func newLaunch(home config.Home, configFile string) (launch, error) {
	self, err := os.Executable()
	if err != nil {
		return launch{}, fmt.Errorf("cannot tell where bobby is installed: %w", err)
	}
	l := launch{program: staticProgram(self)}
	// Hosts start servers with an environment of their own, which would lead to another home.
	if os.Getenv(config.HomeEnv) != "" || os.Getenv("XDG_CONFIG_HOME") != "" {
		l.home = string(home)
	}
	if configFile != home.ConfigFile() {
		l.config = configFile
	}
	return l, nil
}

// staticProgram prefers the windowless bobby beside self, which starts far
// sooner, and a link to it on PATH, which outlives an upgrade.
func staticProgram(self string) string {
	name := "bobby"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if beside := filepath.Join(filepath.Dir(self), name); exists(beside) {
		self = beside
	}
	if onPath, err := exec.LookPath(name); err == nil && sameFile(onPath, self) {
		return onPath
	}
	return self
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// setting is one key of bobby's entry.
type setting struct {
	path  []string
	value any
}

// missingFrom lists what an entry needs before it starts this bobby. Whatever
// else the owner put in the entry stays, arguments included.
func (l launch) missingFrom(h host, entry map[string]any) []setting {
	var missing []setting
	need := func(current any, value string, path ...string) {
		if current != value {
			missing = append(missing, setting{path, value})
		}
	}
	if h.typed {
		need(entry["type"], "stdio", "type")
	}
	need(entry["command"], l.program, "command")
	current := stringsOf(entry["args"])
	if args := l.arguments(current); !slices.Equal(args, current) {
		missing = append(missing, setting{[]string{"args"}, args})
	}
	if l.home != "" {
		env, _ := entry["env"].(map[string]any)
		need(env[config.HomeEnv], l.home, "env", config.HomeEnv)
	}
	return missing
}

func (l launch) arguments(current []string) []string {
	args := slices.Clone(current)
	if !slices.Contains(args, stdioCommand) {
		args = []string{stdioCommand}
	}
	return withFlag(withFlag(args, "--agent", l.agent), "--config", l.config)
}

func withFlag(args []string, flag, value string) []string {
	if value == "" {
		return args
	}
	if at := slices.Index(args, flag); at >= 0 && at+1 < len(args) {
		args[at+1] = value
		return args
	}
	return append(args, flag, value)
}

// addTo returns doc with the entry brought up to date.
func (l launch) addTo(h host, doc []byte, entry map[string]any) ([]byte, error) {
	missing := l.missingFrom(h, entry)
	// An entry starts bobby without this too, and the owner may have chosen otherwise.
	if env, _ := entry["env"].(map[string]any); env[wire.ResultsEnv] == nil {
		missing = append(missing, setting{[]string{"env", wire.ResultsEnv}, string(wire.ResultsText)})
	}
	for _, s := range missing {
		var err error
		if doc, err = h.format.set(doc, append([]string{h.servers, serverName}, s.path...), s.value); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

// snippet is a config file that holds bobby's entry alone.
func (l launch) snippet(h host) (string, error) {
	doc, err := l.addTo(h, nil, nil)
	return string(doc), err
}

func stringsOf(value any) []string {
	items, _ := value.([]any)
	var all []string
	for _, item := range items {
		all = append(all, fmt.Sprint(item))
	}
	return all
}
