package wire

func init() { RegisterEvidence(ToolsetSelected{}) }

// Toolset is how much an MCP connection lists.
type Toolset string

// The toolsets.
const (
	ToolsetCore Toolset = "core"
	ToolsetFull Toolset = "full"
)

// Enum lists every toolset.
func (Toolset) Enum() []Toolset { return []Toolset{ToolsetCore, ToolsetFull} }

// Results is what an MCP tool result holds.
type Results string

// The forms of result: the text alone, or with structuredContent beside it.
const (
	ResultsText       Results = "text"
	ResultsStructured Results = "structured"
)

// ResultsEnv is the environment variable that chooses the form of result.
const ResultsEnv = "BOBBY_MCP_RESULTS"

// Enum lists every form of result.
func (Results) Enum() []Results { return []Results{ResultsText, ResultsStructured} }

// Presentation is how an MCP connection shows its tools and results. What is empty takes the default.
type Presentation struct {
	Toolset Toolset `json:"toolset,omitempty"`
	Results Results `json:"results,omitempty"`
}

// ToolsetSelect changes what tools/list shows. The MCP door serves it itself.
type ToolsetSelect struct {
	Toolset Toolset `json:"toolset,omitempty" doc:"Default full."`
}

// ToolsetSelected is the toolset now listed.
type ToolsetSelected struct {
	Toolset Toolset  `json:"toolset"`
	Added   []string `json:"added,omitempty" doc:"The tools that it lists beyond the core."`
}

// EvidenceKind implements Evidence.
func (ToolsetSelected) EvidenceKind() string { return "toolset" }
