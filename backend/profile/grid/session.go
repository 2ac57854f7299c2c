package grid

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"bobby/backend/browser/driver"
)

const (
	// attachTime allows for a browser that has just started on a busy node.
	attachTime = 45 * time.Second
	// pingEvery keeps an idle session well within the Grid's timeout, five minutes by default.
	pingEvery = 20 * time.Second
	// pingsMissed in a row mean that the node is lost, though no socket has said so.
	pingsMissed = 3
)

// session is one browser of the Grid, and the driver.Context of all its pages.
type session struct {
	driver.Context
	grid     *Grid
	id, name string
	browser  driver.Browser // nil if it could not be reached

	life context.Context
	end  context.CancelFunc
	gone chan struct{} // closed once the browser has been given back
}

func (s *session) path(rest string) string { return "session/" + url.PathEscape(s.id) + "/" + rest }

func (s *session) attach(options driver.ContextOptions) (err error) {
	ctx, cancel := context.WithTimeout(s.life, attachTime)
	defer cancel()
	engine, reach := s.grid.options.Engine, s.grid.options.Browser
	socket := s.grid.urlOf(s.path("se/" + engine.Socket))
	socket.Scheme = strings.Replace(socket.Scheme, "http", "ws", 1)
	reach.AttachURL, reach.Remote = socket.String(), s
	if s.browser, err = engine.Attach(ctx, reach); err != nil {
		return err
	}
	// The whole browser is the session's, and only its own profile downloads to the Grid's folder.
	options.Isolated = false
	s.Context, err = s.browser.NewContext(ctx, options)
	return err
}

// hold keeps the browser until its session ends or its node is lost, then gives it back.
func (s *session) hold() {
	defer close(s.gone)
	defer held.Delete(s.name)
	defer s.grid.giveBack(context.Background(), s.id)
	defer s.end()
	if s.browser == nil {
		return
	}
	defer func() { _ = s.browser.Close(context.Background()) }() // it only hangs up
	for missed := 0; missed < pingsMissed; {
		select {
		case <-s.life.Done():
			return
		case <-s.browser.Done():
			return
		case <-time.After(pingEvery):
		}
		if missed++; s.answers() {
			missed = 0
		}
	}
}

// answers asks for something that the driver knows without the page, which may be busy or behind a dialog.
func (s *session) answers() bool {
	ctx, cancel := context.WithTimeout(s.life, callTime)
	defer cancel()
	return s.grid.call(ctx, http.MethodGet, s.path("timeouts"), nil, nil) == nil
}

// Done is closed once the browser is of no more use.
func (s *session) Done() <-chan struct{} { return s.life.Done() }

// Close gives the browser back, which goes on if ctx ends first.
func (s *session) Close(ctx context.Context) error {
	s.end()
	select {
	case <-s.gone:
	case <-ctx.Done():
	}
	return nil
}
