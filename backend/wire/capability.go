package wire

import "slices"

// Capability is something that the owner lets a principal do.
type Capability string

// The capabilities.
const (
	CapSessionRead        Capability = "session:read"
	CapSessionWrite       Capability = "session:write"
	CapPageRead           Capability = "page:read"
	CapPageWrite          Capability = "page:write"
	CapBrowserMutate      Capability = "browser:mutate"
	CapIntentExecute      Capability = "intent:execute"
	CapContextRead        Capability = "context:read"
	CapFileUpload         Capability = "file:upload"
	CapFileDownload       Capability = "file:download"
	CapArtifactRead       Capability = "artifact:read"
	CapRecoveryRead       Capability = "recovery:read"
	CapRecoveryWrite      Capability = "recovery:write"
	CapVisionAssist       Capability = "vision:assist"
	CapJavaScriptEvaluate Capability = "javascript:evaluate"
	CapAuthorityAdmin     Capability = "authority:admin"
)

// Enum lists every capability.
func (Capability) Enum() []Capability {
	return slices.Concat(DefaultCapabilities(), []Capability{CapVisionAssist, CapJavaScriptEvaluate, CapAuthorityAdmin})
}

// DefaultCapabilities are what an agent holds unless the owner says otherwise.
func DefaultCapabilities() []Capability {
	return []Capability{
		CapSessionRead, CapSessionWrite, CapPageRead, CapPageWrite, CapBrowserMutate, CapIntentExecute,
		CapContextRead, CapFileUpload, CapFileDownload, CapArtifactRead, CapRecoveryRead, CapRecoveryWrite,
	}
}
