package model_test

import (
	"context"
	"encoding/json"
	"image"
	"strings"
	"testing"

	"bobby/backend/vision"
	"bobby/backend/vision/model"
	"bobby/backend/vision/visiontest"
)

type scripted struct {
	reply string
	asked model.Prompt
}

func (s *scripted) Ask(_ context.Context, prompt model.Prompt) (json.RawMessage, error) {
	s.asked = prompt
	return json.RawMessage(s.reply), nil
}

func TestAPointIsReadInTheUnitThatTheModelNames(t *testing.T) {
	request := vision.Request{Stuck: vision.ZeroCandidates, ScreenshotPNG: visiontest.Drawing(image.Pt(400, 200), nil)}
	for unit, want := range map[string]image.Point{`"unit":"thousandths",`: {100, 20}, `"unit":"pixels",`: {250, 100}, ``: {250, 100}} {
		chat := &scripted{reply: `{"confidence":1,"action":{"kind":"click",` + unit + `"x":250,"y":100}}`}
		got, err := model.Backend{Chat: chat}.Propose(t.Context(), request)
		if err != nil || image.Pt(int(*got.Action.X), int(*got.Action.Y)) != want {
			t.Errorf("%s: got %+v, %v; want %v", unit, got.Action, err, want)
		}
	}
}

func TestAChoiceBetweenRivalsAsksOnlyForANumber(t *testing.T) {
	chat := &scripted{reply: `{"confidence":1,"action":{"kind":"click","mark":2}}`}
	got, err := model.Backend{Chat: chat}.Propose(t.Context(), vision.Request{
		Stuck: vision.Ambiguous, ScreenshotPNG: visiontest.Drawing(image.Pt(40, 20), nil), Candidates: make([]vision.Candidate, 2),
	})
	if err != nil || got.Action.Mark != 2 || strings.Contains(chat.asked.Text+string(chat.asked.Schema), `"x"`) {
		t.Errorf("got %+v, %v for\n%s", got, err, chat.asked.Text)
	}
}
