package steps

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/submits"
)

// Approver stands for an owner who wants to approve what happens on some sites.
type Approver interface {
	// Guards reports whether any of the addresses is on such a site.
	Guards(addresses ...string) bool
	// Approve uses up the owner's approval, or asks for one and fails with awaitingOwner.
	Approve(question submits.Question) error
	// Await waits, with the page released, for the answer to what asked is about.
	// After nil, the command looks again.
	Await(ctx context.Context, asked error) error
}

// Supervision is one step of a command, through all its tries.
type Supervision struct {
	Fence *browser.Fence
	Grace time.Duration
	// Followed reports whether the input was to a link, which has led to another page.
	Followed func() bool
	// Sends means that a try showed the input to send something.
	Sends bool
	// Approved means that the owner allowed a fill, and opener is what it pressed first.
	Approved bool
	Opener   browser.Element
}
