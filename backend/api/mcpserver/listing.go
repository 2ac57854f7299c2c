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
		schema := tool.BriefSchema
		if full {
			schema = tool.InputSchema
		}
		safe := tool.Class == wire.Replayable
		listed = append(listed, &mcp.Tool{
			Name: tool.Name, Title: tool.Title, Description: tool.Description, InputSchema: schema(),
			// The hints left out default to the cautious truth: destructive, and open-world.
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: safe, IdempotentHint: safe},
		})
	}
	return listed
}

func mayCall(principal auth.Principal, tool *wire.Tool) bool {
	return principal.Can(tool.Needs...) && (tool.Gate == "" || principal.Can(tool.Gate))
}

// describeToolset names the tools beyond the core, for hosts that never list again.
func describeToolset(principal auth.Principal, toolset wire.Toolset) wire.Outcome {
	selected := wire.ToolsetSelected{Toolset: toolset}
	for _, tool := range wire.Tools() {
		if toolset == wire.ToolsetFull && !tool.Core && mayCall(principal, tool) {
			selected.Added = append(selected.Added, tool.Name)
		}
	}
	return wire.Outcome{Status: wire.StatusCompleted, Evidence: wire.EvidenceList{selected}}
}
