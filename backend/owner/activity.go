package owner

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// pictureTime bounds a picture of a page that may have hung.
const pictureTime = 5 * time.Second

// Activity serves wire.OpActivity.
func (o *Owner) Activity(ctx context.Context, query wire.ActivityQuery) (wire.Activity, error) {
	activity := wire.Activity{State: wire.StateIdle, Revision: o.rt.Revision(ctx, query.Revision, query.WaitMs)}
	activity.Switches, activity.Attention = o.rt.Switches(), o.attention()
	activity.Events, activity.Sessions = o.rt.NewestEvents(query.After, query.Limit), o.rt.LiveSessions()
	switch {
	case len(activity.Attention) > 0:
		activity.State = wire.StateAttention
	case !activity.Switches.Serve:
		activity.State = wire.StatePaused
	case slices.ContainsFunc(activity.Sessions, func(s wire.LiveSession) bool { return s.Running != "" }):
		activity.State = wire.StateWorking
	}
	return activity, nil
}

// SetSwitches serves wire.OpSetSwitches.
func (o *Owner) SetSwitches(_ context.Context, change wire.SwitchChange) (wire.Switches, error) {
	err := o.rt.SetSwitches(change)
	return o.rt.Switches(), err
}

// EndSession serves wire.OpEndSession. A session that has already ended is no error.
func (o *Owner) EndSession(_ context.Context, which wire.SessionID) (wire.None, error) {
	o.rt.StopSession(which.SessionID)
	return wire.None{}, nil
}

// LivePicture serves wire.OpLivePicture.
func (o *Owner) LivePicture(ctx context.Context, which wire.SessionID) (wire.LivePicture, error) {
	p := o.rt.ForemostPage(which.SessionID)
	if p == nil {
		return wire.LivePicture{}, wire.Fail(wire.NotFound, "the session has no page").WithRepair("wait for its agent to open one")
	}
	ctx, cancel := context.WithTimeout(ctx, pictureTime)
	defer cancel()
	picture, err := p.Screenshot(ctx, browser.Shot{})
	return wire.LivePicture{PNG: picture.PNG, Width: picture.Width, Height: picture.Height}, err
}
