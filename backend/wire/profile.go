package wire

import (
	"net/url"
	"slices"
)

// The owner's calls about browser profiles.
var (
	// OpProfileList lists the built-in profiles, then the paired ones.
	OpProfileList = Op[None, []Profile]{Name: "ProfileList"}
	// OpProfileDiscover lists the person's own Firefox profiles that are not paired yet.
	OpProfileDiscover = Op[None, []FoundProfile]{Name: "ProfileDiscover"}
	OpProfilePair     = Op[Pairing, Profile]{Name: "ProfilePair"}
	// OpProfileOpen shows a paired profile to its owner, and returns once it is up.
	OpProfileOpen = Op[ProfileRef, None]{Name: "ProfileOpen"}
	// OpProfileAllow replaces a profile's agents, and ends the sessions of any other.
	OpProfileAllow = Op[ProfileAccess, Profile]{Name: "ProfileAllow"}
	// OpProfileRemove unpairs a profile and erases its memory. It returns the profile as it was.
	OpProfileRemove = Op[ProfileRef, Profile]{Name: "ProfileRemove"}
)

// Engine is a family of browsers.
type Engine string

// The engines.
const (
	Chromium Engine = "chromium"
	Firefox  Engine = "firefox"
)

// Enum lists every engine.
func (Engine) Enum() []Engine { return []Engine{Chromium, Firefox} }

// ProfileRef names the profile that a call is about.
type ProfileRef struct {
	ID string `json:"id" check:"required,min=1,max=128"`
}

// ProfileAccess is who may use a profile.
type ProfileAccess struct {
	ProfileRef
	Allow []AgentName `json:"allow" check:"required"`
}

// Pairing asks for a durable profile. With no Dir, URL, Grid or Running, bobby makes one.
type Pairing struct {
	ID      string      `json:"id" check:"required"`
	Engine  Engine      `json:"engine" check:"required"`
	Dir     string      `json:"dir,omitempty" doc:"An existing profile's absolute path."`
	URL     string      `json:"url,omitempty" check:"max=4096" doc:"A running browser's debugging address."`
	Allow   []AgentName `json:"allow,omitzero" doc:"The agents that may use it. Default: local; an empty list allows none."`
	Running bool        `json:"running,omitempty" doc:"The Chrome that the owner uses every day; dir then says where it keeps its data, if not in the usual place."`
	Grid    string      `json:"grid,omitempty" check:"max=4096" doc:"A Selenium Grid, which gives each session a browser of its own."`
	OnlyNew bool        `json:"onlyNew,omitempty" doc:"Refuse, rather than change a profile of that id."`
}

// Validate keeps the id safe to use in a path, and the address a debugging one.
func (p Pairing) Validate() error {
	if AgentName(p.ID).Validate() != nil {
		return Invalid("id", "must be 1 to 64 letters, digits, dots, dashes or underscores, starting with a letter or digit")
	}
	switch {
	case p.Running && p.Engine != Chromium:
		return Invalid("running", "is only for chromium; pair a running Firefox by its debugging address")
	case p.Grid != "":
		return p.validateGrid()
	case p.URL == "":
		return nil
	case p.Dir != "" || p.Running:
		return Invalid("url", "cannot be given with dir or running")
	}
	address, err := url.Parse(p.URL)
	if err != nil || address.Host == "" || !slices.Contains([]string{"ws", "wss", "http", "https"}, address.Scheme) {
		return Invalid("url", "must be a ws, wss, http or https address, such as ws://127.0.0.1:9222/session")
	}
	return nil
}

func (p Pairing) validateGrid() error {
	address, err := url.Parse(p.Grid)
	switch {
	case p.Dir != "" || p.URL != "" || p.Running:
		return Invalid("grid", "cannot be given with dir, url or running")
	case err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https"):
		return Invalid("grid", "must be an http or https address, such as http://127.0.0.1:4444")
	case address.User != nil || address.RawQuery != "":
		return Invalid("grid", "must not hold a login or a query").
			WithRepair("pair the bare address; if the Grid asks for a login, bobby names the `bobby secret set` that stores it")
	default:
		return nil
	}
}

// Profile is a browser identity as the owner sees it.
type Profile struct {
	ID        string      `json:"id"`
	Engine    Engine      `json:"engine"`
	BuiltIn   bool        `json:"builtIn" doc:"Disposable browser state, for any agent; cannot be opened or removed."`
	Dir       string      `json:"dir,omitempty"`
	OwnsDir   bool        `json:"ownsDir" doc:"bobby made Dir, and removing the profile deletes it."`
	URL       string      `json:"url,omitempty" doc:"Without its credentials and query."`
	Running   bool        `json:"running,omitempty" doc:"The owner's everyday Chrome."`
	Grid      bool        `json:"grid,omitempty" doc:"URL is a Selenium Grid."`
	Allow     []AgentName `json:"allow"`
	IsDefault bool        `json:"isDefault"`
	Remembers bool        `json:"remembers"`
	Sessions  int         `json:"sessions"`
	Open      bool        `json:"open" doc:"Shown to its owner now, so agents must wait."`
	Problem   string      `json:"problem,omitempty" doc:"Why a session would not start, and what to do."`
}

// FoundProfile is a browser profile that could be paired.
type FoundProfile struct {
	Name   string `json:"name"`
	Engine Engine `json:"engine"`
	Dir    string `json:"dir"`
}
