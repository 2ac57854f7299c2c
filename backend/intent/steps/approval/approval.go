// Package approval puts input before the owner, on the sites that they guard.
package approval

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Nature is how the page script classes a control.
type Nature string

// The natures.
const (
	NaturePage   Nature = "page"
	NatureLink   Nature = "link" // one that only leads to its address
	NatureText   Nature = "text"
	NatureChoice Nature = "choice" // in a form that has a button
	NatureButton Nature = "button"
	// natureLoneChoice has no button beside it, so it can only take effect by itself.
	natureLoneChoice Nature = "loneChoice"
	natureOther      Nature = "other"
)

var everyNature = []Nature{NaturePage, NatureLink, NatureText, NatureChoice, NatureButton, natureLoneChoice, natureOther}

// How long a page has to act on input that needed no approval. Pages often delay what a choice sends.
const (
	sendGrace   = 150 * time.Millisecond
	choiceGrace = 600 * time.Millisecond
)

// Proposal is input that is about to reach an element. The zero one is a press
// on a part of the field being filled, which was weighed with the fill.
type Proposal struct {
	element browser.Element
	// args tell the page script which input it is.
	args browser.Args
	// Action and detail say it to the owner. "Always" covers any detail.
	Action, detail string
	// Free are the natures of control on which it needs no approval, unless the page then sends something.
	Free []Nature
	// Repeated means that it is a double or triple click.
	Repeated bool
}

// subject is the control that a proposal would activate.
type subject struct {
	Ref    int
	Target wire.Target
	Text   string
	Nature Nature
	// Holds means that a fill would change nothing.
	Holds, Sensitive bool
	// InPage means that it is a link to a part of the same page.
	InPage          bool
	FormAction, Row string
	Hidden          []string
	Values          []wire.ShownValue
}

// Supervise repeats a try, which must resolve afresh, after each answer of the
// owner's, and when input that seemed to need no approval turns out to.
func Supervise(ctx context.Context, c *steps.Command, try func() error) error {
	if c.Approver == nil || c.Supervision != nil {
		return try()
	}
	s := &steps.Supervision{}
	c.Supervision = s
	defer func() { c.Supervision = nil }()
	for {
		err := try()
		if fence := s.Fence; fence != nil {
			s.Fence = nil
			if breach := fence.Lower(ctx, s.Grace); breach.Tried && !s.Followed() {
				if s.Sends = true; breach.Restored {
					continue
				}
				return wire.Fail(wire.PolicyDenied, "the page tried to send this change at once, which needs the owner's approval; it was stopped, and is not saved").
					WithRepair("reload the page, then make the change with click, which asks the owner")
			}
		}
		if !wire.HasCode(err, wire.AwaitingOwner) {
			return err
		}
		if err := c.Approver.Await(ctx, err); err != nil {
			return err
		}
	}
}

// SupervisedApart is supervised for a step within a try, whose fence must be down before the try goes on.
func SupervisedApart(ctx context.Context, c *steps.Command, step func() error) error {
	outer := c.Supervision
	c.Supervision = nil
	defer func() { c.Supervision = outer }()
	return Supervise(ctx, c, step)
}

// QuestionFor returns what the owner must approve, or nil. Input that needs no
// approval on a guarded site gets a fence, which supervised lowers.
func QuestionFor(ctx context.Context, c *steps.Command, p Proposal) (*submits.Question, error) {
	if c.Approver == nil || p.element.Frame == nil {
		return nil, nil
	}
	frame := p.element.Frame
	p.args["ref"] = p.element.Ref
	about, err := browser.Ask[subject](ctx, frame, "approvalSubject", p.args)
	if err != nil || !c.Approver.Guards(append(frame.Addresses(), about.FormAction)...) {
		return nil, err
	}
	if s := c.Supervision; s != nil && !s.Sends && (about.Holds || slices.Contains(p.Free, about.Nature)) {
		return nil, raiseFence(ctx, s, c.Page, frame, about)
	}
	if p.Repeated && about.Nature == NatureButton {
		return nil, wire.Fail(wire.PolicyDenied, "on this site the owner approves one click of a button at a time").WithRepair("leave clickCount out")
	}
	states, err := browser.AskShown[[]string](ctx, c.Page, "fieldState", nil)
	if err != nil {
		return nil, err
	}
	about.Target.FramePath = frame.Path
	q := &submits.Question{
		Shown: shown(c, p, about), Control: control.At(c.Page, about.Target), State: append(about.Hidden, frame.URL, about.FormAction, p.detail),
		Picture: func() wire.ApprovalPicture { return outlined(ctx, c, browser.Element{Frame: frame, Ref: about.Ref}) },
	}
	for _, state := range states {
		q.State = append(q.State, state.Value...)
	}
	return q, nil
}

// Approve is question and answer for input that is no click, and so meets no block.
func Approve(ctx context.Context, c *steps.Command, p Proposal) error {
	q, err := QuestionFor(ctx, c, p)
	if q == nil {
		return err
	}
	if err = c.Approver.Approve(*q); err == nil && c.Supervision != nil {
		c.Supervision.Approved = true
	}
	return err
}

func raiseFence(ctx context.Context, s *steps.Supervision, page *browser.Page, frame *browser.Frame, about subject) (err error) {
	if s.Fence != nil {
		return nil
	}
	if s.Grace = sendGrace; about.Nature == NatureChoice {
		s.Grace = choiceGrace
	}
	own := []string{site.Key(page.URL()), site.Key(frame.URL), site.Key(about.FormAction)}
	leaving := []driver.FrameID{page.Main().ID, frame.ID, ""}
	visits := page.Visits()
	followed := func() bool { return about.Nature == NatureLink && !about.InPage && page.Visits() != visits }
	s.Followed = followed
	s.Fence, err = frame.Fence(ctx, func(r driver.Outgoing) bool {
		if followed() {
			return false
		}
		writes := !site.OnlyReads(r.Method)
		if r.Type == "document" {
			return writes || about.Nature != NatureLink && slices.Contains(leaving, r.Frame)
		}
		return writes && slices.Contains(own, site.Key(r.URL))
	})
	return err
}

const (
	maxShownValues = 100
	maxShownChars  = 2000
)

func shown(c *steps.Command, p Proposal, about subject) wire.Approval {
	text := func(s string) string {
		s, cut := c.Excerpt(s, maxShownChars)
		if cut {
			return s + "… (and more)"
		}
		return s
	}
	address := c.Page.URL()
	if about.Nature == NatureButton && (p.args["input"] == "enter" || p.Action == "Press Space on") {
		p.Action = pressAction
	}
	shown := wire.Approval{
		Site: site.Key(address), Host: hostOf(address), URL: text(address), Action: p.Action, Detail: text(p.detail), Row: text(about.Row),
		Control: text(cmp.Or(about.Target.AccessibleName, about.Text, about.Target.Role, "a part of the page")), Values: []wire.ShownValue{},
	}
	shown.SendsAtOnce = c.Supervision != nil && c.Supervision.Sends
	if about.Nature == NaturePage {
		shown.Control = "the page"
	}
	if about.Sensitive && p.detail != "" {
		shown.Detail = "a hidden value"
	}
	for _, other := range []string{p.element.Frame.URL, about.FormAction} {
		if host := hostOf(other); host != "" && host != shown.Host {
			shown.SendsTo = host
		}
	}
	for i, value := range about.Values {
		if i == maxShownValues {
			shown.Values = append(shown.Values, wire.ShownValue{Label: "…", Value: "and more fields"})
			break
		}
		shown.Values = append(shown.Values, wire.ShownValue{Label: text(value.Label), Value: text(value.Value), Masked: value.Masked})
	}
	return shown
}

func hostOf(address string) string {
	parsed, err := url.Parse(strings.TrimPrefix(site.WithoutQuery(address), "blob:"))
	if err != nil {
		return ""
	}
	return parsed.Host
}

const pictureLimit = 10 * time.Second

// outlined is a picture of the page and the control's place in it. A request does without one that cannot be taken.
func outlined(ctx context.Context, c *steps.Command, control browser.Element) wire.ApprovalPicture {
	ctx, cancel := context.WithTimeout(ctx, pictureLimit)
	defer cancel()
	_ = c.Page.Activate(ctx) // a tab behind its popup is not drawn
	// Aiming scrolls it into view, and drops the guard of a click that will not be sent now.
	_, _ = control.Aim(ctx)
	picture, err := c.Page.Screenshot(ctx, browser.Shot{})
	if err != nil {
		return wire.ApprovalPicture{}
	}
	box, _ := control.Box(ctx)
	x, y := picture.Scale/float64(picture.Width), picture.Scale/float64(picture.Height)
	return wire.ApprovalPicture{PNG: picture.PNG, Outline: wire.Area{Left: box.X * x, Top: box.Y * y, Width: box.Width * x, Height: box.Height * y}}
}
