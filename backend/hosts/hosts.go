// Package hosts adds bobby to the config files of programs that run agents.
//
// An edit changes bobby's own entry and nothing else: other entries, comments
// and layout stay. The old file is copied first, no secret is written, and a
// second run changes nothing. A file that cannot be parsed is left alone.
package hosts

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bobby/backend/config"
	"bobby/backend/wire"
)

// serverName is the name of bobby's entry in every host's config.
const serverName = "bobby"

// format edits one kind of config file, keeping its comments and layout.
type format interface {
	decode(doc []byte) (map[string]any, error)
	set(doc []byte, path []string, value any) ([]byte, error)
	remove(doc []byte, path []string) ([]byte, error)
}

// host says where one program keeps its MCP servers.
type host struct {
	id, title string
	dir       string // exists when the host has been run
	file      string
	format    format
	servers   string // the top-level key that holds the servers
	typed     bool   // entries carry "type": "stdio"
	skills    bool   // it reads skills from dir/skills
}

// places are the folders under which hosts keep their files.
type places struct {
	goos, home, config string
	getenv             func(string) string
}

func (p places) hosts() []host {
	claude := p.getenv("CLAUDE_CONFIG_DIR")
	codex := cmp.Or(p.getenv("CODEX_HOME"), filepath.Join(p.home, ".codex"))
	cursor := filepath.Join(p.home, ".cursor")
	desktop := filepath.Join(p.config, "Claude")
	vscode := filepath.Join(p.config, "Code", "User")
	zed := filepath.Join(p.config, "zed")
	switch p.goos {
	case "darwin":
		zed = filepath.Join(p.home, ".config", "zed")
	case "windows":
		zed = filepath.Join(p.config, "Zed")
		// The Store's Claude Desktop reads a folder of its package instead.
		packages := filepath.Join(p.getenv("LocalAppData"), "Packages")
		if found, _ := fs.Glob(os.DirFS(packages), "Claude_*/LocalCache/Roaming/Claude"); len(found) > 0 {
			desktop = filepath.Join(packages, found[0])
		}
	}
	return []host{
		{
			id: "claude-code", title: "Claude Code", format: jsonc{}, servers: "mcpServers", typed: true, skills: true,
			dir: cmp.Or(claude, filepath.Join(p.home, ".claude")), file: filepath.Join(cmp.Or(claude, p.home), ".claude.json"),
		},
		{
			id: "claude-desktop", title: "Claude Desktop", format: jsonc{}, servers: "mcpServers",
			dir: desktop, file: filepath.Join(desktop, "claude_desktop_config.json"),
		},
		{
			id: "codex", title: "Codex", format: toml{}, servers: "mcp_servers", skills: true,
			dir: codex, file: filepath.Join(codex, "config.toml"),
		},
		{
			id: "cursor", title: "Cursor", format: jsonc{}, servers: "mcpServers", skills: true,
			dir: cursor, file: filepath.Join(cursor, "mcp.json"),
		},
		{
			id: "vscode", title: "VS Code", format: jsonc{}, servers: "servers", typed: true,
			dir: vscode, file: filepath.Join(vscode, "mcp.json"),
		},
		{
			id: "zed", title: "Zed", format: jsonc{}, servers: "context_servers",
			dir: zed, file: filepath.Join(zed, "settings.json"),
		},
	}
}

// IDs lists the names that Install takes.
func IDs() []string {
	var ids []string
	for _, h := range (places{getenv: os.Getenv}).hosts() {
		ids = append(ids, h.id)
	}
	return ids
}

// Installer edits the current user's host configs.
type Installer struct {
	hosts  []host
	launch launch
}

// New returns an Installer whose entries start this copy of bobby on the given home and config file.
func New(bobbyHome config.Home, configFile string) (*Installer, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	configDir, err := os.UserConfigDir()
	if err != nil {
		return nil, err
	}
	launch, err := newLaunch(bobbyHome, configFile)
	if err != nil {
		return nil, err
	}
	return &Installer{hosts: places{runtime.GOOS, home, configDir, os.Getenv}.hosts(), launch: launch}, nil
}

// List reports on every host, and writes nothing.
func (i *Installer) List() (wire.HostList, error) {
	snippet, err := i.launch.snippet(host{format: jsonc{}, servers: "mcpServers"})
	list := wire.HostList{Snippet: snippet}
	for _, h := range i.hosts {
		status := wire.Host{ID: h.id, Title: h.title, Path: h.file, Detected: exists(h.dir) || exists(h.file)}
		if file, err := readConfig(h); err != nil {
			status.Problem = err.Error()
		} else {
			status.Installed = len(i.launch.missingFrom(h, file.entry)) == 0
		}
		list.Hosts = append(list.Hosts, status)
	}
	return list, err
}

func (i *Installer) host(id string) (host, error) {
	index := slices.IndexFunc(i.hosts, func(h host) bool { return h.id == id })
	if index < 0 {
		return host{}, wire.Fail(wire.InvalidRequest, "host is not one that bobby knows").
			WithRepair("choose one of %s", strings.Join(IDs(), ", "))
	}
	return i.hosts[index], nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
