package vision_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"bobby/backend/vision"
	"bobby/backend/wire"
)

var aboutChallenge = vision.Request{Stuck: vision.Challenge, Candidates: make([]vision.Candidate, 2)}

var detections = map[string]*wire.Challenge{
	`{"confidence":0.9,"detection":null}`:                                nil,
	`{"confidence":0.9,"action":{"kind":"extractValue","value":"None"}}`: nil,
	`{"confidence":0.2,"detection":{"challenge_type":"image_grid","blocking":false,"region":{"x":1,"y":2,"width":3,"height":4}}}`: {
		Type: wire.ChallengeImageGrid, Confidence: 0.2, Region: &wire.Region{X: 1, Y: 2, Width: 3, Height: 4},
	},
	`{"confidence":0.5,"action":{"kind":"extractValue","value":"Checkbox captcha"}}`: {Type: wire.ChallengeCheckbox, Confidence: 0.5, Blocking: true},
	`{"confidence":1,"detection":{"challenge_type":"ada@example.com"}}`:              {Type: wire.ChallengeOther, Confidence: 1, Blocking: true},
}

func TestADetectionHasNoFloorAndATypeFromTheClosedList(t *testing.T) {
	for reply, want := range detections {
		got, err := vision.DecodeProposal([]byte(reply), aboutChallenge)
		if err != nil || !reflect.DeepEqual(got.Detection, want) || got.Clean != (want == nil) {
			t.Errorf("%s: got %+v, %v", reply, got, err)
		}
	}
}

func TestAMalformedDetectionIsNeverTakenForACleanPage(t *testing.T) {
	for _, reply := range []string{
		`{"confidence":0.9}`, `{"confidence":0.9,"detection":{}}`, `{"confidence":0.9,"detection":false}`,
		`{"confidence":0.9,"detection":{"challenge_type":"text","confidence":7}}`,
	} {
		if got, err := vision.DecodeProposal([]byte(reply), aboutChallenge); !errors.Is(err, vision.ErrBadAnswer) {
			t.Errorf("%s: got %+v, %v", reply, got, err)
		}
	}
}

func FuzzDecodeProposal(f *testing.F) {
	f.Add([]byte(goodAnswer))
	f.Add([]byte(`{"confidence":1,"action":{"kind":"click","mark":2}}`))
	f.Add([]byte(`{"confidence":1,"action":{"kind":"typeText","text":"a"}}`))
	for reply := range detections {
		f.Add([]byte(reply))
	}
	f.Fuzz(func(t *testing.T, reply []byte) {
		proposal, err := vision.DecodeProposal(reply, aboutChallenge)
		if err != nil {
			if !errors.Is(err, vision.ErrBadAnswer) {
				t.Fatalf("an unexplained refusal: %v", err)
			}
			return
		}
		if action, err := proposal.Actionable(); err == nil {
			placed := action.Mark >= 1 && action.Mark <= 2 || action.Mark == 0 && action.X != nil && action.Y != nil
			if proposal.Confidence < vision.ConfidenceFloor || proposal.Confidence > 1 || action.Kind == vision.Click && !placed {
				t.Fatalf("would act on %+v", action)
			}
		}
		if found := proposal.Detection; found != nil && !slices.Contains(found.Type.Enum(), found.Type) {
			t.Fatalf("kept the provider's own word %q", found.Type)
		}
		// The proxy writes what it decoded, and the runtime decodes that.
		relayed, _ := json.Marshal(proposal)
		if again, err := vision.DecodeProposal(relayed, aboutChallenge); err != nil || !reflect.DeepEqual(again, proposal) {
			t.Fatalf("%s became %+v, %v", relayed, again, err)
		}
	})
}
