package wire

func init() { RegisterEvidence(Neighbors{}) }

// ContextAsk asks memory where a control is.
type ContextAsk struct {
	Description string `json:"description" check:"required,min=1,max=256"`
}

// ContextNeighbors asks for the remembered form around a control.
type ContextNeighbors ContextAsk

// The sources of an Answer. A remembered control was observed or
// vision-promoted; workflow_observe is retained or live.
const (
	SourceObserved       = "observed"
	SourceVisionPromoted = "vision-promoted"
	SourceRetained       = "retained"
	SourceLive           = "live"
)

// IntentRecord is how one kind of intent has fared on a control.
type IntentRecord struct {
	Intent          string `json:"intent"`
	Successes       int    `json:"successes"`
	Failures        int    `json:"failures"`
	LastVerifiedDay string `json:"lastVerifiedDay,omitempty" doc:"YYYY-MM-DD, in UTC."`
	Source          string `json:"source" doc:"observed or vision-promoted."`
}

// RememberedControl is one record of the context graph.
type RememberedControl struct {
	ID      string         `json:"id" doc:"Unique within the site."`
	Role    string         `json:"role"`
	Name    string         `json:"name,omitempty"`
	Kind    string         `json:"kind,omitempty" doc:"The kind of field, from a closed list."`
	Ordinal *int           `json:"ordinal,omitempty"`
	Target  *Target        `json:"target,omitempty" doc:"Absent when too little is kept to find it again."`
	Intents []IntentRecord `json:"intents"`
}

// RememberedForm is a form or, with no key, the controls outside any.
type RememberedForm struct {
	Key      string              `json:"key"`
	Controls []RememberedControl `json:"controls"`
}

// RememberedPage is what is known of one page pattern.
type RememberedPage struct {
	Pattern string           `json:"pattern"`
	Forms   []RememberedForm `json:"forms"`
}

// RememberedSite is all that is known of one site.
type RememberedSite struct {
	Site      string           `json:"site"`
	Challenge string           `json:"challenge,omitempty" doc:"The kind of challenge last seen."`
	Pages     []RememberedPage `json:"pages"`
}

// Neighbors is the remembered form around a control.
type Neighbors struct {
	Pattern  string              `json:"pattern"`
	Form     string              `json:"form,omitempty"`
	Controls []RememberedControl `json:"controls"`
}

// EvidenceKind implements Evidence.
func (Neighbors) EvidenceKind() string { return "neighbors" }

// The owner's calls on memory. An empty profile means the default one.
var (
	OpContextProfiles = Op[None, ContextProfiles]{Name: "ContextProfiles"}
	OpContextList     = Op[ContextList, SiteList]{Name: "ContextList"}
	OpContextShow     = Op[ContextShow, RememberedSite]{Name: "ContextShow"}
	OpContextQuery    = Op[ContextQuery, QueryResult]{Name: "ContextQuery"}
	OpContextForget   = Op[ContextForget, Forgotten]{Name: "ContextForget"}
)

// ContextProfiles names the profiles that have memory, the default one first.
type ContextProfiles struct {
	Profiles []string `json:"profiles"`
}

// ContextList asks for a profile's sites.
type ContextList struct {
	Profile string      `json:"profile,omitempty" check:"max=128"`
	Search  string      `json:"search,omitempty" check:"max=256" doc:"Only the sites whose key, pages or controls hold this text, each with the counts of what matches."`
	Limits  *SiteLimits `json:"limits,omitempty"`
}

// SiteLimits stand in for the runtime's own, when --config names another file.
type SiteLimits struct {
	MaxFileBytes   int `json:"maxFileBytes" check:"required,min=1"`
	MaxSiteRecords int `json:"maxSiteRecords" check:"required,min=1"`
}

// SiteList is a profile's sites, in order of key.
type SiteList struct {
	Profile  string        `json:"profile"`
	Sites    []SiteSummary `json:"sites"`
	Problems []string      `json:"problems,omitempty" doc:"What is wrong with the store as a whole."`
}

// SiteSummary is one line of a SiteList.
type SiteSummary struct {
	Site            string `json:"site"`
	Pages           int    `json:"pages"`
	Records         int    `json:"records"`
	Bytes           int    `json:"bytes"`
	LastVerifiedDay string `json:"lastVerifiedDay,omitempty"`
	Problem         string `json:"problem,omitempty" doc:"Why the site is kept but skipped."`
}

// ContextShow asks for one site, by key, domain or URL.
type ContextShow struct {
	Profile string      `json:"profile,omitempty" check:"max=128"`
	Site    string      `json:"site" check:"required,min=1,max=8192"`
	Search  string      `json:"search,omitempty" check:"max=256" doc:"Only what a ContextList with this search counts."`
	Limits  *SiteLimits `json:"limits,omitempty"`
}

// ContextQuery is the owner's question to memory. As an agent does, it asks
// about one site; it may name none when only one is remembered.
type ContextQuery struct {
	Profile string `json:"profile,omitempty" check:"max=128"`
	Site    string `json:"site,omitempty" check:"max=8192"`
	ContextAsk
}

// QueryResult is an answer with its place in the graph.
type QueryResult struct {
	Answer
	Site    string `json:"site,omitempty"`
	Pattern string `json:"pattern,omitempty"`
	Form    string `json:"form,omitempty"`
	Control string `json:"control,omitempty" doc:"The control's id."`
	// Sites answers a question that named none: those that would have an answer.
	Sites []string `json:"sites,omitempty"`
}

// ContextForget erases a site, one of its pages or controls, or everything.
type ContextForget struct {
	Profile    string `json:"profile,omitempty" check:"max=128"`
	Site       string `json:"site,omitempty" check:"max=8192"`
	Pattern    string `json:"pattern,omitempty" check:"max=8192"`
	Control    string `json:"control,omitempty" check:"max=64" doc:"The control's id."`
	Everything bool   `json:"everything,omitempty"`
}

// Validate refuses a request that could be read two ways.
func (f ContextForget) Validate() error {
	if f.Everything == (f.Site != "") || (f.Everything && f.Pattern+f.Control != "") {
		return Fail(InvalidRequest, "either site or everything is required, and not both").
			WithRepair("name one site, or ask for everything alone")
	}
	return nil
}

// Forgotten is what an erasure removed.
type Forgotten struct {
	Profile  string   `json:"profile"`
	Sites    []string `json:"sites" doc:"The sites that lost records."`
	Records  int      `json:"records"`
	Verified bool     `json:"verified" doc:"Every file of the store was searched afterwards."`
	SetAside int      `json:"setAside,omitempty" doc:"How many damaged copies of the store were deleted with it."`
	Routines []string `json:"routines,omitempty" doc:"The routines that were erased with it."`
}
