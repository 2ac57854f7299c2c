package control

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/view"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const dismissRepair = "clear it with intent_dismiss_obstruction, then call again"

// sought names what was asked for without repeating a purpose, which may hold a value.
func (k Control) sought() string {
	switch {
	case k.Asked.Purpose == "":
		return "the target"
	case k.Asked.Hints.Empty():
		return "the purpose"
	default:
		return "the purpose and hints"
	}
}

// refusal says why a ranking chose nothing.
func (k Control) refusal() *wire.Failure {
	switch k.Ranking.Verdict {
	case resolve.Ambiguous:
		return wire.Fail(wire.TargetAmbiguous, "several controls match %s", k.sought()).
			WithRepair("pass one candidate's target back as hints, or say which one in the purpose")
	case resolve.WrongKind:
		return wrongKind(k.Ranking.Matches[0].Target)
	case resolve.Blocked:
		return covered(k.Ranking.Matches[0].Target, "a modal")
	default:
	}
	if k.Asked.Want == resolve.WantDismiss && len(k.Ranking.Matches) == 0 {
		return wire.Fail(wire.TargetNotFound, "no banner, dialog or overlay with a control to dismiss it is in view").
			WithRepair("carry on if nothing is in the way, or else try press_key with Escape")
	}
	if len(k.Ranking.Matches) > 0 && !k.Asked.Hints.Identifies() {
		return wire.Fail(wire.TargetNotFound, "no visible control surely matches %s", k.sought()).
			WithRepair("if a candidate is the one, pass its ref or target as hints; else see the page with workflow_observe")
	}
	return wire.Fail(wire.TargetNotFound, "no visible control matches %s", k.sought()).
		WithRepair("see what the page has with workflow_observe, then use its words or pass a target as hints")
}

func wrongKind(target wire.Target) *wire.Failure {
	return wire.Fail(wire.IntentActionMismatch, "%s can't take this action", target).
		WithRepair("use setText for text, selectOne for a list, setChecked for a checkbox or radio, setFiles for an upload")
}

func covered(target wire.Target, cover string) *wire.Failure {
	return wire.Fail(wire.ObstructionSuspected, "%s is covered by %s", target, cover).WithRepair(dismissRepair)
}

// BlockedBy says why a control that was found can't take input.
func (k Control) BlockedBy(obstacle *browser.Obstacle) *wire.Failure {
	notActionable := func(state, repair string) *wire.Failure {
		return wire.Fail(wire.TargetNotActionable, "%s %s", k.Target, state).WithRepair("%s", repair)
	}
	switch obstacle.Kind {
	case "covered":
		return covered(k.Target, obstacle.Cover+" "+wire.Quote(obstacle.CoverName))
	case "wrongKind":
		return wrongKind(k.Target)
	case "disabled":
		return notActionable("is disabled", "do first what the page needs to enable it, or wait with a larger timeoutMs")
	case "readOnly":
		return notActionable("is read-only", "look for the control that edits it, such as a picker or an Edit button")
	case "moving":
		return notActionable("keeps moving", "call again with a larger timeoutMs")
	case "unfocusable":
		return notActionable("does not keep the focus", "click it, then address the field that the page opens")
	default:
		return notActionable("can't be brought into view", "open the section or menu that holds it")
	}
}

// BlockedByModal says what a blocked control is behind, if the page will tell.
func BlockedByModal(ctx context.Context, c *steps.Command, k Control) *wire.Failure {
	glance, err := view.Outline(ctx, c.Page, 0, 0)
	if err != nil || len(glance.Obstructions) == 0 {
		return k.refusal()
	}
	return covered(k.Ranking.Matches[0].Target, "the modal "+wire.Quote(glance.Obstructions[0].Name))
}
