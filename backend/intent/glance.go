package intent

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	// How many links and buttons outside the main form a glance, and an observation, list.
	glanceOthers  = 8
	observeOthers = 40
	// glanceWait bounds the wait for the document, its frames, and an app that has drawn nothing yet.
	glanceWait = 2 * time.Second
)

// Glance is a first look at a page that a command has landed on.
func Glance(ctx context.Context, page *browser.Page) (wire.Glance, error) {
	return settledOutline(ctx, page, glanceOthers)
}

func settledOutline(ctx context.Context, page *browser.Page, mostOthers int) (wire.Glance, error) {
	began := time.Now()
	if _, err := awaitContent(ctx, page, glanceWait); err != nil {
		return wire.Glance{}, err
	}
	var glance outlined
	var failed error
	_, err := page.Until(ctx, glanceWait-time.Since(began), func() (bool, error) {
		glance, failed = outline(ctx, page, mostOthers, glanceWait-time.Since(began))
		const drawnAfter = 300 * time.Millisecond
		waiting := glance.Blank && page.URL() != driver.BlankURL && page.QuietFor(wire.Condition{IgnoreLongLived: true}, began) < drawnAfter
		return !waiting, failed
	})
	if err == nil {
		err = failed
	}
	glance.Loading = isLoading(page)
	return glance.Glance, err
}

// outlined is the page script's glance at a document.
type outlined struct {
	wire.Glance
	// Left counts the controls that were left out.
	Left  int
	Blank bool
}

// outline looks once at every frame, and merges what it sees.
func outline(ctx context.Context, page *browser.Page, mostOthers int, loadLimit time.Duration) (outlined, error) {
	frames, err := page.LoadedFrames(ctx, loadLimit)
	if err != nil {
		return outlined{}, err
	}
	replies, err := browser.AskAll[outlined](ctx, frames, "glance", browser.Args{"mostOthers": mostOthers})
	if err != nil {
		return outlined{}, err
	}
	all := outlined{Glance: wire.Glance{Title: replies[0].Value.Title, Heading: replies[0].Value.Heading}, Blank: true}
	for _, reply := range replies {
		part := reply.Value
		all.Controls = append(all.Controls, inFrame(reply.Frame, part.Controls)...)
		for _, obstruction := range part.Obstructions {
			inFrame(reply.Frame, obstruction.Controls)
			all.Obstructions = append(all.Obstructions, obstruction)
		}
		all.Notes, all.Left, all.Blank = append(all.Notes, part.Notes...), all.Left+part.Left, all.Blank && part.Blank
	}
	separateTwins(all.Controls)
	state := page.State()
	if all.URL = state.URL; state.HTTPStatus >= http.StatusBadRequest {
		all.HTTPStatus = state.HTTPStatus
	}
	if strings.Contains(all.Title, all.Heading) {
		all.Heading = ""
	}
	if all.Left > 0 {
		all.Notes = append(all.Notes, fmt.Sprintf("%d more controls", all.Left))
	}
	return all, nil
}

// inFrame gives the controls of a frame its path, and their refs.
func inFrame(frame *browser.Frame, controls []wire.Control) []wire.Control {
	for i := range controls {
		controls[i].Target.FramePath, controls[i].Ref = frame.Path, frame.ShortRef(controls[i].Ref)
	}
	return controls
}

func separateTwins(groups ...[]wire.Control) {
	var targets []*wire.Target
	for _, controls := range groups {
		for i := range controls {
			if controls[i].Target.AccessibleName != "" || controls[i].Target.CSS != "" {
				targets = append(targets, &controls[i].Target)
			}
		}
	}
	browser.SeparateTwins(targets)
}
