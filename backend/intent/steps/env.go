package steps

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/likeness"
	"bobby/backend/resolve"
	"bobby/backend/submits"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// Host is what a command needs from the runtime. Its errors are *wire.Failure.
type Host interface {
	// BeforeActivation is called just before a click or key press reaches a
	// control. If it fails, nothing is dispatched.
	BeforeActivation(ctx context.Context, activation submits.Activation) error
	// CheckURL applies the owner's policy to an address.
	CheckURL(url string) error
	// UploadPath returns the real path of a file inside the upload roots.
	UploadPath(path string) (string, error)
	// Secret returns a stored secret, if it was stored for exactly this origin.
	Secret(ctx context.Context, name, origin string) (string, error)
	// Conceal keeps a password, code or card number out of every later reply.
	Conceal(value string)
	// Scrub takes concealed values out of page text, before it is cut or matched.
	Scrub(text string) string
	// SaveArtifact keeps a file for the caller, and returns its id.
	SaveArtifact(mediaType string, data []byte) (string, error)
	// MayDownload reports whether the caller may keep downloaded files.
	MayDownload() bool
}

// Env is where a command runs.
type Env struct {
	Page *browser.Page
	Host Host
	// Vision is nil in a session that did not opt in.
	Vision Vision
	// Recall is nil for a command that no routine would keep.
	Recall *Recall
	// Approver is nil while no site needs approval.
	Approver Approver
	// Remembered finds the candidate on which a purpose was verified before. It is nil without memory.
	Remembered func(url string, q resolve.Query, candidates []resolve.Candidate) (resolve.Ranking, bool)
}

// Report is what a command did.
type Report struct {
	// Evidence is always in full; Compact shortens a completed form's.
	Evidence wire.EvidenceList
	Failure  *wire.Failure
	// Uses are the controls that the command resolved or failed on.
	Uses []Use
	// Observed are the controls that a snapshot or live observation saw, at
	// the page generation ObservedAt.
	Observed   []resolve.Candidate
	ObservedAt uint64
	// Destination is the new tab in which a follow arrived.
	Destination *browser.Page
	// Proof is set for an unsettled command when seeing this condition later
	// would prove that its click worked.
	Proof *wire.Condition
	// Trace and Expected are what a submit's verdict rests on.
	Trace    verify.Trace
	Expected verify.Expectation
}

// Use is one step's result, for memory.
type Use struct {
	URL string // of the page when the control was resolved
	// Control is nil when nothing was resolved; Asked then says what was sought.
	Control  *resolve.Candidate
	Asked    resolve.Query
	Verified bool
	Path     wire.ResolutionPath
}

// Recall is a command's part in routines. Its controls go by their field's name, or "".
type Recall struct {
	// Saved are the controls that the command must act on, and on no others.
	Saved map[string]likeness.Control
	// Seen is given the controls that it acts on.
	Seen map[string]likeness.Seen
}
