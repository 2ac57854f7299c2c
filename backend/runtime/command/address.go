package command

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"bobby/backend/runtime/session"
	"bobby/backend/wire"
)

// FindPage sets the command's page, session and workflow from its address.
func (c *Command) FindPage() error {
	address := c.Call.Address
	id := session.PageIDOf(address)
	switch {
	case address.WorkflowHandle == "" && (address.SessionID == "" || address.PageID == ""):
		return wire.Invalid("workflowHandle", "is required, or else sessionId and pageId").WithRepair("call workflow_start to get one")
	case address.PageID != "" && address.PageID != id:
		return wire.Invalid("pageId", "is not the page of workflowHandle").WithRepair("give one or the other")
	}
	p := c.Runtime.PageOf(c.Principal.Name, id)
	if p == nil || (address.SessionID != "" && address.SessionID != p.Session.ID) {
		return c.Runtime.UnlessStopped(c.Principal.Name, c.Runtime.MissingPage(c.Principal.Name, id), id)
	}
	c.Page, c.Session, c.WorkflowID = p, p.Session, cmp.Or(c.WorkflowID, p.Session.WorkflowID)
	return c.admitToSession()
}

// FindSession sets the command's session and workflow.
func (c *Command) FindSession(ref wire.SessionRef) error {
	if ref == (wire.SessionRef{}) {
		return wire.Invalid("sessionId", "is required, or else workflowHandle")
	}
	pageID := session.PageIDOf(wire.Address{WorkflowHandle: ref.WorkflowHandle})
	for _, s := range c.Runtime.SessionsOf(c.Principal.Name) {
		if s.ID == ref.SessionID || (ref.SessionID == "" && s.HadPage(pageID)) {
			c.Session, c.WorkflowID = s, cmp.Or(c.WorkflowID, s.WorkflowID)
			return c.admitToSession()
		}
	}
	return c.Runtime.UnlessStopped(c.Principal.Name, wire.Fail(wire.NotFound, "there is no such session: it ended, or bobby restarted").
		WithRepair("call session_list to see yours, or workflow_start for a new one"), ref.SessionID, pageID)
}

// OpenSession opens a session and makes it the command's own.
func (c *Command) OpenSession(ctx context.Context, input wire.SessionCreate) (err error) {
	c.WorkflowID = cmp.Or(c.WorkflowID, uuid.NewString())
	c.Session, err = c.Runtime.NewSession(ctx, c.Principal.Name, c.Connection, c.WorkflowID, input)
	return err
}

// Use marks the command's session as working for it, until done is called.
func (c *Command) Use() (done func()) { return c.Session.Begin(&c.Call, c.Page) }

// admitToSession refuses every call but owner_help while the owner has the session.
func (c *Command) admitToSession() error {
	if _, asks := c.Call.Input.(*wire.OwnerHelp); asks {
		return nil
	}
	return c.Session.CheckNotTaken()
}
