// Package model makes a vision backend out of anything that can chat about a picture.
//
// Small models are poor at coordinates, so the candidates are numbered on the
// picture and the model picks one. Its reply goes through the same decoder as
// any endpoint's.
package model

import (
	"context"
	"encoding/json"

	"bobby/backend/vision"
)

// Prompt is one self-contained question whose answer is a JSON object.
type Prompt struct {
	Text string
	// PNG is nil for a question about text.
	PNG []byte
	// Schema describes the answer, for a model that can be held to it; it may be nil.
	Schema json.RawMessage
}

// Chat returns the JSON object with which a model answers a prompt.
type Chat interface {
	Ask(ctx context.Context, prompt Prompt) (json.RawMessage, error)
}

// Backend is a vision.Backend over a Chat.
type Backend struct{ Chat Chat }

// Propose implements vision.Backend.
func (b Backend) Propose(ctx context.Context, request vision.Request) (vision.Proposal, error) {
	prompt, err := proposalPrompt(request)
	if err != nil {
		return vision.Proposal{}, err
	}
	reply, err := b.Chat.Ask(ctx, prompt)
	if err != nil {
		return vision.Proposal{}, err
	}
	proposal, err := vision.DecodeProposal(reply, request)
	if err == nil && proposal.Action != nil {
		err = toPixels(proposal.Action, reply, request.ScreenshotPNG)
		aimAtMark(proposal.Action, request.Candidates)
	}
	return proposal, err
}

// Many models point on a grid from 0 to 1000 whatever they are asked, so each says which unit it used.
const unitPixels, unitThousandths = "pixels", "thousandths"

func toPixels(action *vision.Action, reply json.RawMessage, picture []byte) error {
	var said struct{ Action struct{ Unit any } }
	if action.X == nil || action.Y == nil || json.Unmarshal(reply, &said) != nil || said.Action.Unit != unitThousandths {
		return nil //nolint:nilerr // a reply that names no unit is in pixels
	}
	size, err := vision.PNGSize(picture)
	action.X, action.Y = new(*action.X*float64(size.X)/1000), new(*action.Y*float64(size.Y)/1000)
	return err
}

// aimAtMark gives a picked candidate's coordinates too, for a client that reads only those.
func aimAtMark(action *vision.Action, candidates []vision.Candidate) {
	if action.Kind != vision.Click || action.Mark == 0 {
		return
	}
	action.X, action.Y = nil, nil
	if box := candidates[action.Mark-1].Box; box != nil {
		action.X, action.Y = new(box.X+box.Width/2), new(box.Y+box.Height/2)
	}
}

// Extract implements vision.Backend.
func (b Backend) Extract(ctx context.Context, extraction vision.Extraction) (json.RawMessage, error) {
	reply, err := b.Chat.Ask(ctx, extractionPrompt(extraction))
	if err != nil {
		return nil, err
	}
	return vision.DecodeExtracted(reply)
}
