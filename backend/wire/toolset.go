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
