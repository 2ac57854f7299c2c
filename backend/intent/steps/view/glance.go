// Package view outlines a page, and says what a click changed on it.
package view

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/wire"
)

// How many links and buttons outside the main form a glance, and an observation, list.
const (
	GlanceOthers  = 8
	ObserveOthers = 40
)

// GlanceWait bounds the wait for the document, its frames, and an app that has drawn nothing yet.
const GlanceWait = 2 * time.Second

// Glance is a first look at a page that a command has landed on.
func Glance(ctx context.Context, page *browser.Page) (wire.Glance, error) {
	return SettledOutline(ctx, page, GlanceOthers)
}

// SettledOutline outlines a page once it has loaded and drawn something.
func SettledOutline(ctx context.Context, page *browser.Page, mostOthers int) (wire.Glance, error) {
	began := time.Now()
	if _, err := loading.AwaitContent(ctx, page, GlanceWait); err != nil {
		return wire.Glance{}, err
	}
	var glance Outlined
	var failed error
	_, err := page.Until(ctx, GlanceWait-time.Since(began), func() (bool, error) {
		glance, failed = Outline(ctx, page, mostOthers, GlanceWait-time.Since(began))
		const drawnAfter = 300 * time.Millisecond
		waiting := glance.Blank && page.URL() != driver.BlankURL && page.QuietFor(wire.Condition{IgnoreLongLived: true}, began) < drawnAfter
		return !waiting, failed
	})
	if err == nil {
		err = failed
	}
	glance.Loading = loading.InProgress(page)
	return glance.Glance, err
}

// Outlined is the page script's glance at a document.
type Outlined struct {
	wire.Glance
	// Left counts the controls that were left out.
	Left  int
	Blank bool
}

// Outline looks once at every frame, and merges what it sees.
func Outline(ctx context.Context, page *browser.Page, mostOthers int, loadLimit time.Duration) (Outlined, error) {
	frames, err := page.LoadedFrames(ctx, loadLimit)
	if err != nil {
		return Outlined{}, err
	}
	replies, err := browser.AskAll[Outlined](ctx, frames, "glance", browser.Args{"mostOthers": mostOthers})
	if err != nil {
		return Outlined{}, err
	}
	all := Outlined{Glance: wire.Glance{Title: replies[0].Value.Title, Heading: replies[0].Value.Heading}, Blank: true}
	for _, reply := range replies {
		part := reply.Value
		all.Controls = append(all.Controls, InFrame(reply.Frame, part.Controls)...)
		for _, obstruction := range part.Obstructions {
			InFrame(reply.Frame, obstruction.Controls)
			all.Obstructions = append(all.Obstructions, obstruction)
		}
		all.Notes, all.Left, all.Blank = append(all.Notes, part.Notes...), all.Left+part.Left, all.Blank && part.Blank
	}
	SeparateTwins(all.Controls)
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

// InFrame gives the controls of a frame its path, and their refs.
func InFrame(frame *browser.Frame, controls []wire.Control) []wire.Control {
	for i := range controls {
		controls[i].Target.FramePath, controls[i].Ref = frame.Path, frame.ShortRef(controls[i].Ref)
	}
	return controls
}

// SeparateTwins gives ordinals to the controls whose targets would otherwise be equal.
func SeparateTwins(groups ...[]wire.Control) {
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
