package wire

// The owner's calls that connect agent hosts to bobby.
var (
	OpHostList = Op[None, HostList]{Name: "HostList"}
	OpInstall  = Op[Install, HostChange]{Name: "Install"}
)

// HostList is every agent host that bobby can add itself to.
type HostList struct {
	Hosts   []Host `json:"hosts"`
	Snippet string `json:"snippet" doc:"The mcpServers entry that most other hosts take."`
}

// Host is a program that runs agents, such as an editor.
type Host struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Path      string `json:"path" doc:"The host's config file."`
	Detected  bool   `json:"detected" doc:"The host seems to be on this machine."`
	Installed bool   `json:"installed" doc:"Its config starts this bobby."`
	Problem   string `json:"problem,omitempty" doc:"Why bobby cannot edit the file."`
}

// Install adds bobby to a host's config, or takes it out.
type Install struct {
	Host   string    `json:"host" check:"required"`
	Agent  AgentName `json:"agent,omitempty" doc:"The principal that the host acts as. Default local."`
	Remove bool      `json:"remove,omitempty"`
	DryRun bool      `json:"dryRun,omitempty" doc:"Report the change without making it."`
}

// HostChange is what an Install did or, in a dry run, would do.
type HostChange struct {
	Host    string `json:"host"`
	Title   string `json:"title"`
	Path    string `json:"path"`
	Changed bool   `json:"changed"`
	Backup  string `json:"backup,omitempty" doc:"A copy of the file as it was."`
	Skill   string `json:"skill,omitempty" doc:"The skill file that was written or removed."`
	Snippet string `json:"snippet" doc:"bobby's entry, in the file's own format."`
	Problem string `json:"problem,omitempty" doc:"Why the file was left alone; edit it by hand."`
}
