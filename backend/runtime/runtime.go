// Package runtime is the one way in for every door. Execute takes a call along
// the path in command, to one of the tools, in a session.
//
// A submit's journal entry is on disk before its click, and a submit that may
// have taken effect blocks its control until someone settles it. Sessions,
// handles, events, artifacts and keys belong to a principal; another's are not
// found. No typed value reaches the journal, history, events or logs, and no
// password any reply. Every call ends by its deadline. A Runtime is safe for concurrent use.
package runtime

import (
	"context"
	"sync"

	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/services"
	"bobby/backend/runtime/session"
)

// Runtime owns a home's sessions, stores and browsers.
type Runtime struct {
	*session.Manager
	close sync.Once
}

// Open opens a home's stores. It starts no browser.
func Open(options services.Options) (*Runtime, error) { return open(options, limit.Default) }

func open(options services.Options, limits limit.Limits) (*Runtime, error) {
	shared, err := services.Open(options, limits)
	if err != nil {
		return nil, err
	}
	rt := &Runtime{Manager: session.NewManager(shared)}
	rt.Background.Go(rt.cleanUpRegularly)
	return rt, nil
}

// Close refuses new calls and lets those in flight end, cancelling them when
// ctx does. Then it ends every session, and stops the browsers that bobby started.
func (rt *Runtime) Close(ctx context.Context) (err error) {
	rt.close.Do(func() {
		rt.Drain(ctx)
		rt.EndSessions("the runtime stopped", func(*session.Session) bool { return true })
		err = rt.ShutDown()
	})
	return err
}
