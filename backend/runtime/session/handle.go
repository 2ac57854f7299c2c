package session

import (
	"strings"

	"github.com/google/uuid"

	"bobby/backend/wire"
)

// A handle is its page's id in another spelling. So a key that was used with a
// handle can be compared, and replayed, when the page is long gone.
const handlePrefix = "wf_"

// HandleOf is the workflowHandle of a page.
func HandleOf(pageID string) string { return handlePrefix + strings.ReplaceAll(pageID, "-", "") }

// PageIDOf is the id of the page that an address names.
func PageIDOf(address wire.Address) string {
	if id, err := uuid.Parse(strings.TrimPrefix(address.WorkflowHandle, handlePrefix)); err == nil {
		return id.String()
	}
	return address.PageID
}

// AddressIn tells the caller how to reach the page.
func (p *Page) AddressIn(outcome *wire.Outcome) {
	outcome.WorkflowHandle, outcome.SessionID, outcome.PageID = HandleOf(p.ID()), p.Session.ID, p.ID()
}

func errNoPage() error {
	return wire.Fail(wire.NotFound, "there is no such page: it was closed or crashed, its session ended, or bobby restarted").
		WithRepair("call workflow_start for a new one; if a submit was under way, call recovery_status first")
}
