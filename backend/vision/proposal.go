package vision

import (
	"encoding/json"
	"strings"
	"unicode"

	"bobby/backend/wire"
)

// ActionKind selects which fields of an Action apply.
type ActionKind string

// The kinds of proposed action.
const (
	Click        ActionKind = "click"
	TypeText     ActionKind = "typeText"
	ExtractValue ActionKind = "extractValue"
)

// maxActionText bounds the text or value of an action.
const maxActionText = 4096

// Action is what a backend proposes.
type Action struct {
	Kind ActionKind `json:"kind"`
	X    *float64   `json:"x,omitempty"`
	Y    *float64   `json:"y,omitempty"`
	// Mark picks one of the request's candidates, and outranks X and Y.
	Mark  int    `json:"mark,omitempty"`
	Text  string `json:"text,omitempty"`
	Value string `json:"value,omitempty"`
}

// Proposal is a backend's answer about a picture: an Action, a Detection, or
// that the picture is Clean of challenges.
type Proposal struct {
	Confidence float64
	Action     *Action
	Detection  *wire.Challenge
	Clean      bool
}

// proposalJSON tells a missing field from a zero or a null.
type proposalJSON struct {
	Confidence *float64        `json:"confidence"`
	Action     *Action         `json:"action,omitempty"`
	Detection  json.RawMessage `json:"detection,omitempty"`
}

// MarshalJSON writes what DecodeProposal reads.
func (p Proposal) MarshalJSON() ([]byte, error) {
	out := proposalJSON{Confidence: &p.Confidence, Action: p.Action}
	if p.Clean || p.Detection != nil {
		var err error
		if out.Detection, err = json.Marshal(p.Detection); err != nil {
			return nil, err
		}
	}
	return json.Marshal(out)
}

// DecodeProposal reads a reply to request, and refuses all but a well-formed one.
func DecodeProposal(data []byte, request Request) (Proposal, error) {
	var reply proposalJSON
	if err := json.Unmarshal(data, &reply); err != nil {
		return Proposal{}, BadAnswer("the vision provider's answer is not the expected JSON")
	}
	if reply.Confidence == nil || *reply.Confidence < 0 || *reply.Confidence > 1 {
		return Proposal{}, BadAnswer("the vision provider's answer has no confidence between 0 and 1")
	}
	proposal := Proposal{Confidence: *reply.Confidence, Action: reply.Action}
	if reply.Action != nil {
		if err := reply.Action.check(len(request.Candidates)); err != nil {
			return Proposal{}, err
		}
	}
	if request.Stuck == Challenge {
		if err := proposal.classify(reply.Detection); err != nil {
			return Proposal{}, err
		}
	}
	if proposal.Action == nil && proposal.Detection == nil && !proposal.Clean {
		return Proposal{}, BadAnswer("the vision provider proposed nothing")
	}
	return proposal, nil
}

func (a Action) check(candidates int) error {
	switch a.Kind {
	case Click:
		if a.Mark < 0 || a.Mark > candidates {
			return BadAnswer("the vision provider picked a candidate that it was not offered")
		}
		if a.Mark == 0 && (a.X == nil || a.Y == nil || *a.X < 0 || *a.Y < 0) {
			return BadAnswer("the vision provider's click has no place in the picture")
		}
		return nil
	case TypeText:
		return checkText(a.Text, "text")
	case ExtractValue:
		return checkText(a.Value, "value")
	default:
		return BadAnswer("the vision provider's action is not click, typeText or extractValue")
	}
}

func checkText(text, field string) error {
	if strings.TrimSpace(text) == "" || len(text) > maxActionText {
		return BadAnswer("the vision provider's %s is empty or over %d bytes", field, maxActionText)
	}
	return nil
}

// classify reads a detection. A server that knows only the three actions gives
// the kind of challenge, or "none", as an extractValue.
func (p *Proposal) classify(detection json.RawMessage) error {
	found := wire.Challenge{Confidence: p.Confidence, Blocking: true}
	switch {
	case string(detection) == "null":
		found.Type = noChallenge
	case detection != nil:
		if json.Unmarshal(detection, &found) != nil || found.Type == "" || found.Confidence < 0 || found.Confidence > 1 {
			return BadAnswer("the vision provider's detection is not the expected JSON")
		}
	case p.Action != nil && p.Action.Kind == ExtractValue:
		found.Type, p.Action = wire.ChallengeType(p.Action.Value), nil
	default:
		return nil
	}
	if found.Type = challengeType(string(found.Type)); found.Type == noChallenge {
		p.Clean = true
	} else {
		p.Detection = &found
	}
	return nil
}

const noChallenge wire.ChallengeType = "none"

// challengeType folds a backend's own word into the closed list.
func challengeType(word string) wire.ChallengeType {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, word)
	if letters == string(noChallenge) {
		return noChallenge
	}
	for _, known := range wire.ChallengeOther.Enum() {
		if strings.Contains(letters, strings.ToLower(string(known))) {
			return known
		}
	}
	return wire.ChallengeOther
}

// Actionable returns the action of a proposal that is confident enough to act on.
func (p Proposal) Actionable() (Action, error) {
	if p.Action == nil {
		return Action{}, BadAnswer("the vision provider proposed no action")
	}
	if p.Confidence < ConfidenceFloor {
		return Action{}, BadAnswer("the vision provider's confidence, %.4g, is under the floor of %g", p.Confidence, ConfidenceFloor)
	}
	return *p.Action, nil
}

// Extracted is the reply to an Extraction.
type Extracted struct {
	Value json.RawMessage `json:"value"`
}

// DecodeExtracted reads a reply to an Extraction, and returns its value.
func DecodeExtracted(data []byte) (json.RawMessage, error) {
	var reply Extracted
	if err := json.Unmarshal(data, &reply); err != nil || reply.Value == nil {
		return nil, BadAnswer(`the vision provider's answer is not {"value": …}`)
	}
	return reply.Value, nil
}
