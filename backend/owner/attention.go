package owner

import (
	"context"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// journalAttentionID is the id of the one Attention that a damaged journal raises.
const journalAttentionID = "journal"

func (o *Owner) attention() []wire.Attention {
	items := []wire.Attention{}
	if damage, damaged := o.rt.Submits().Damage(); damaged {
		items = append(items, wire.Attention{ID: journalAttentionID, Kind: wire.AttentionJournal, At: damage.At, Message: o.rt.Submits().Warning()})
	}
	for _, request := range o.rt.Submits().Approvals().Waiting {
		items = append(items, wire.Attention{
			ID: request.ID, Kind: wire.AttentionApproval, At: request.At, Principal: request.Agent, SessionID: request.SessionID,
			Site: request.Site, Message: "An agent waits for your approval; see `bobby approval list`.",
		})
	}
	items = append(append(items, o.rt.HelpRequests()...), o.rt.Challenges()...)
	for _, entry := range o.rt.Submits().Unanswered() {
		items = append(items, wire.Attention{
			ID: entry.ID, Kind: wire.AttentionUnsettled, At: entry.At, Principal: entry.Principal, SessionID: entry.SessionID,
			Site: entry.Site, Page: entry.Page, Message: doubtOf(entry),
		})
	}
	return items
}

// doubtOf says what was clicked, why it is in doubt, and what that means now.
func doubtOf(entry journal.Entry) string {
	what := "“" + entry.Label + "” was clicked"
	switch {
	case entry.Site == "":
		what = "A form was submitted on a site that you have since had bobby forget"
	case entry.Label == "":
		what = "A control with no name was clicked"
	}
	switch {
	case entry.Cause != "":
		what += ", but " + entry.Cause
	case entry.Status == "":
		what += ", but bobby stopped before it saw the result"
	case entry.Status == wire.StatusCompleted:
		what += " and the page confirmed it, but the agent never heard"
	}
	if !entry.Unsettled() {
		return what + ". Check on the site. That was over a day ago, so bobby no longer holds back a repeat."
	}
	return what + ". Check on the site; for up to a day, bobby holds back a repeat."
}

// ResolveAttention serves wire.OpResolveAttention. What is already resolved is no error.
func (o *Owner) ResolveAttention(ctx context.Context, answer wire.AttentionAnswer) (wire.None, error) {
	defer o.rt.Touch()
	for _, item := range o.attention() {
		switch {
		case item.ID != answer.ID:
		case item.Kind == wire.AttentionJournal:
			return wire.None{}, o.rt.Submits().AcceptDamage()
		case item.Kind == wire.AttentionChallenge:
			o.rt.DropChallenge(item.SessionID)
		case item.Kind == wire.AttentionHelp, item.Kind == wire.AttentionTakenOver:
			return o.HandBack(ctx, wire.SessionID{SessionID: item.SessionID})
		case item.Kind == wire.AttentionApproval:
			return wire.None{}, wire.Invalid("id", "is a request for approval").WithRepair("answer it with `bobby approval allow` or `deny`")
		case answer.Verdict == "":
			return wire.None{}, wire.Invalid("verdict", "is required to settle a submit")
		default:
			o.rt.Submits().SettleAsOwner(answer.ID, answer.Verdict)
		}
	}
	return wire.None{}, nil
}
