package assist

import (
	"context"
	"errors"
	"image"
	"image/color"
	"strings"
	"time"

	"bobby/backend/vision"
	"bobby/backend/wire"
)

// sampleButtons are drawn left to right; the purpose asks for the middle one.
var sampleButtons = []struct {
	label string
	fill  color.RGBA
}{
	{"Cancel", color.RGBA{R: 0x60, G: 0x66, B: 0x70, A: 0xff}},
	{"Save", color.RGBA{R: 0x10, G: 0x80, B: 0x40, A: 0xff}},
	{"Delete", color.RGBA{R: 0xc0, G: 0x20, B: 0x20, A: 0xff}},
}

const sampleAnswer = 1

// sampleRequest leaves the candidates nameless, so that only the picture gives the answer.
func sampleRequest() vision.Request {
	canvas := image.NewRGBA(image.Rect(0, 0, 640, 240))
	vision.Fill(canvas, canvas.Bounds(), color.White)
	vision.DrawLabel(canvas, image.Pt(36, 40), "Keep your changes?", color.Black, color.White)
	request := vision.Request{Purpose: "the green Save button", IntentKind: "locate", Stuck: vision.Ambiguous}
	for i, button := range sampleButtons {
		box := wire.Region{X: float64(40 + 200*i), Y: 130, Width: 140, Height: 56}
		area := vision.Rect(box)
		vision.Fill(canvas, area, button.fill)
		vision.DrawLabel(canvas, area.Min.Add(area.Size().Sub(vision.LabelSize(button.label)).Div(2)), button.label, color.White, button.fill)
		request.Candidates = append(request.Candidates, vision.Candidate{Role: "button", Box: &box})
	}
	request.ScreenshotPNG = vision.EncodePNG(canvas)
	return request
}

// Test sends the sample picture for the owner, who needs no capability or
// session. The toggle and the backend gate still apply.
func (s *Service) Test(ctx context.Context, node string) wire.VisionTestResult {
	request := sampleRequest()
	started := time.Now()
	proposal, err := s.trial(ctx, node, request)
	result := wire.VisionTestResult{Confidence: proposal.Confidence, ElapsedMs: time.Since(started).Milliseconds(), PicturePNG: request.ScreenshotPNG}
	if err != nil {
		failure := wire.FailureOf(err)
		result.Message, result.Repair = failure.Message, "run `bobby doctor`"
		if errors.Is(err, vision.ErrBadAnswer) {
			result.Repair = repairModel
		} else if failure.Repair != "" {
			result.Repair = strings.TrimPrefix(failure.Repair, "ask the owner to ")
		}
		return result
	}
	switch action, err := proposal.Actionable(); {
	case err != nil:
		result.Message, result.Repair = wire.FailureOf(err).Message, repairModel
	case !pointsAt(action, request.Candidates, sampleAnswer):
		result.Message, result.Repair = "the provider answered, but did not pick the Save button", repairModel
	default:
		result.OK, result.Message = true, "the provider found the Save button"
	}
	return result
}

const repairModel = "choose a more capable vision model"

// trial goes the way that an agent's request would. While no proxy runs, as
// when bobby itself does not, it tries the provider through one of its own.
func (s *Service) trial(ctx context.Context, node string, request vision.Request) (vision.Proposal, error) {
	gated := s.For(Grant{Capable: true, OptedIn: true, Node: node})
	route, err := gated.route()
	if err != nil {
		return vision.Proposal{}, err
	}
	if !route.proxied || s.syncProxy() != "" || route.url != "" && listens(ctx, route.url) {
		return gated.Propose(ctx, request)
	}
	plan, _ := planProxy(s.settings().Vision)
	plan.bind = freePort
	passing, err := plan.start(ctx, s.token)
	if err != nil {
		return vision.Proposal{}, err
	}
	defer passing.Close()
	return vision.Endpoint{URL: passing.URL, Token: s.token}.Propose(ctx, request)
}

func pointsAt(action vision.Action, candidates []vision.Candidate, index int) bool {
	switch {
	case action.Kind != vision.Click:
		return false
	case action.Mark != 0:
		return action.Mark == index+1
	default:
		return image.Pt(int(*action.X), int(*action.Y)).In(vision.Rect(*candidates[index].Box))
	}
}
