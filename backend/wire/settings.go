package wire

// The owner's calls on config.toml.
var (
	OpSettings     = Op[None, Settings]{Name: "Settings"}
	OpSettingsSave = Op[SettingsChange, Settings]{Name: "SettingsSave"}
)

// Settings is the part of config.toml that the window edits.
type Settings struct {
	ConfigPath   string   `json:"configPath"`
	UploadsDir   string   `json:"uploadsDir" doc:"The upload root that every home has."`
	Port         int      `json:"port"`
	Headless     bool     `json:"headless"`
	Profile      string   `json:"profile"`
	AllowSites   []string `json:"allowSites"`
	DenySites    []string `json:"denySites"`
	ApproveSites []string `json:"approveSites"`
	UploadRoots  []string `json:"uploadRoots"`
	TTLDays      int      `json:"ttlDays"`
	HistoryDays  int      `json:"historyDays"`
}

// SettingsChange changes only the settings that it holds.
type SettingsChange struct {
	Port         *int      `json:"port,omitempty" check:"min=0,max=65535"`
	Headless     *bool     `json:"headless,omitempty"`
	Profile      *string   `json:"profile,omitempty" check:"max=128"`
	AllowSites   *[]string `json:"allowSites,omitempty" check:"max=4096"`
	DenySites    *[]string `json:"denySites,omitempty" check:"max=4096"`
	ApproveSites *[]string `json:"approveSites,omitempty" check:"max=4096"`
	UploadRoots  *[]string `json:"uploadRoots,omitempty" check:"max=256"`
	TTLDays      *int      `json:"ttlDays,omitempty" check:"min=1"`
	HistoryDays  *int      `json:"historyDays,omitempty" check:"min=0"`
}
