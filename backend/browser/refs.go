package browser

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"

	"bobby/backend/wire"
)

// maxRefs bounds a page's table of refs; past it the old ones are forgotten.
const maxRefs = 50_000

// lastRef is shared by all pages, so that a ref is never given to a second element, in any tab.
var lastRef atomic.Uint64

// refTable pairs the short refs that agents see with the page script's pins.
type refTable struct {
	mu     sync.Mutex
	visits uint64
	pins   map[string]string // by ref
	refs   map[string]string // by pin
}

// lockRefs locks the table, having emptied it if the page has navigated.
func (p *Page) lockRefs() *refTable {
	table, visits := &p.refs, p.Visits()
	table.mu.Lock()
	if table.pins == nil || table.visits < visits || len(table.pins) > maxRefs {
		table.visits, table.pins, table.refs = visits, map[string]string{}, map[string]string{}
	}
	return table
}

// ShortRef turns a pin that the frame's script made into a wire.Target.Ref.
func (f *Frame) ShortRef(pin string) string {
	if pin == "" {
		return ""
	}
	table := f.page.lockRefs()
	defer table.mu.Unlock()
	ref, known := table.refs[pin]
	if !known {
		ref = "e" + strconv.FormatUint(lastRef.Add(1), 10)
		table.refs[pin], table.pins[ref] = ref, pin
	}
	return ref
}

// ShortRef gives the element a wire.Target.Ref, or "" if it is gone.
func (e Element) ShortRef(ctx context.Context) string {
	pin, _ := Ask[string](ctx, e.Frame, "pin", e.Args())
	return e.Frame.ShortRef(pin)
}

var errUnknownRef = wire.Fail(wire.TargetNotFound, "that ref is not from this page as it is now; a ref ends when its page navigates").
	WithRepair("name the control in the purpose, or get new refs with workflow_observe")

// Pinned is a target as the page script takes it, with its ref turned into a pin.
// For a ref that is not this page's, it fails and returns a target that matches nothing.
func (p *Page) Pinned(target wire.Target) (wire.Target, error) {
	if target.Ref == "" {
		return target, nil
	}
	table := p.lockRefs()
	defer table.mu.Unlock()
	target.Ordinal = nil // a ref is one element already
	pin, known := table.pins[target.Ref]
	if !known {
		target.Ref = "none"
		return target, errUnknownRef
	}
	target.Ref = pin
	return target, nil
}
