package runtime

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"bobby/backend/wire"
)

// A handle is its page's id in another spelling. So a key that was used with a
// handle can be compared, and replayed, when the page is long gone.
const handlePrefix = "wf_"

func handleOf(pageID string) string { return handlePrefix + strings.ReplaceAll(pageID, "-", "") }

func pageIDOf(address wire.Address) string {
	if id, err := uuid.Parse(strings.TrimPrefix(address.WorkflowHandle, handlePrefix)); err == nil {
		return id.String()
	}
	return address.PageID
}

// address tells the caller how to reach the page.
func (p *page) address(outcome *wire.Outcome) {
	outcome.WorkflowHandle, outcome.SessionID, outcome.PageID = handleOf(p.ID()), p.session.id, p.ID()
}

// findPage sets the command's page, session and workflow from its address.
func (c *command) findPage() error {
	address := c.call.Address
	id := pageIDOf(address)
	switch {
	case address.WorkflowHandle == "" && (address.SessionID == "" || address.PageID == ""):
		return wire.Invalid("workflowHandle", "is required, or else sessionId and pageId").WithRepair("call workflow_start to get one")
	case address.PageID != "" && address.PageID != id:
		return wire.Invalid("pageId", "is not the page of workflowHandle").WithRepair("give one or the other")
	}
	p := c.rt.pageOf(c.Principal.Name, id)
	if p == nil || (address.SessionID != "" && address.SessionID != p.session.id) {
		return c.rt.unlessStopped(c.Principal.Name, c.rt.missingPage(c.Principal.Name, id), id)
	}
	c.page, c.session, c.workflowID = p, p.session, cmp.Or(c.workflowID, p.session.workflowID)
	return c.admitToSession()
}

func errNoPage() error {
	return wire.Fail(wire.NotFound, "there is no such page: it was closed or crashed, its session ended, or bobby restarted").
		WithRepair("call workflow_start for a new one; if a submit was under way, call recovery_status first")
}

// findSession sets the command's session and workflow.
func (c *command) findSession(ref wire.SessionRef) error {
	if ref == (wire.SessionRef{}) {
		return wire.Invalid("sessionId", "is required, or else workflowHandle")
	}
	pageID := pageIDOf(wire.Address{WorkflowHandle: ref.WorkflowHandle})
	for _, s := range c.rt.sessionsOf(c.Principal.Name) {
		if s.id == ref.SessionID || (ref.SessionID == "" && s.hadPage(pageID)) {
			c.session, c.workflowID = s, cmp.Or(c.workflowID, s.workflowID)
			return c.admitToSession()
		}
	}
	return c.rt.unlessStopped(c.Principal.Name, wire.Fail(wire.NotFound, "there is no such session: it ended, or bobby restarted").
		WithRepair("call session_list to see yours, or workflow_start for a new one"), ref.SessionID, pageID)
}

// sessionsOf are a principal's sessions, oldest first.
func (rt *manager) sessionsOf(principal string) []*session {
	return slices.DeleteFunc(rt.sessions.all(), func(s *session) bool { return s.principal != principal })
}

// pageOf is one of a principal's pages, or nil.
func (rt *manager) pageOf(principal, id string) *page { return rt.sessions.page(principal, id) }
