package mcpserver

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/auth"
	"bobby/backend/wire"
)

// Listing is what tools/list shows a principal: the core tools with brief
// schemas, or every tool with every argument.
func Listing(principal auth.Principal, full bool) []*mcp.Tool {
	listed := []*mcp.Tool{}
	for _, tool := range wire.Tools() {
		if !mayCall(principal, tool) || !tool.Core && !full {
			continue
		}
		entry := &mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.BriefSchema()}
		if full {
			entry.Title, entry.InputSchema = tool.Title, tool.InputSchema()
		}
		// The hints left out default to the cautious truth: destructive, and open-world.
		if tool.Class == wire.Replayable {
			entry.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true}
		}
		listed = append(listed, entry)
	}
	return listed
}

func mayCall(principal auth.Principal, tool *wire.Tool) bool {
	return principal.Can(tool.Needs...) && (tool.Gate == "" || principal.Can(tool.Gate))
}

// describeToolset names the tools beyond the core.
func describeToolset(principal auth.Principal, toolset wire.Toolset) wire.Outcome {
	selected := wire.ToolsetSelected{Toolset: toolset}
	for _, tool := range wire.Tools() {
		if toolset == wire.ToolsetFull && !tool.Core && mayCall(principal, tool) {
			selected.Added = append(selected.Added, tool.Name)
		}
	}
	return wire.Outcome{Status: wire.StatusCompleted, Evidence: wire.EvidenceList{selected}}
}
