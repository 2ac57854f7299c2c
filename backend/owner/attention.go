package owner

import (
	"cmp"
	"context"
	"fmt"

	"bobby/backend/wire"
)

// journalAttentionID is the id of the one Attention that a damaged journal raises.
const journalAttentionID = "journal"

func (o *Owner) attention() []wire.Attention {
	items := []wire.Attention{}
	if damage, damaged := o.rt.Submits().Damage(); damaged {
		items = append(items, wire.Attention{ID: journalAttentionID, Kind: wire.AttentionJournal, At: damage.At, Message: o.rt.Submits().Warning()})
	}
	for _, entry := range o.rt.Submits().Unsettled() {
		items = append(items, wire.Attention{
			ID: entry.ID, Kind: wire.AttentionUnsettled, At: entry.At, Principal: entry.Principal, SessionID: entry.SessionID, Site: entry.Site,
			Message: fmt.Sprintf("“%s” was clicked, and may have taken effect. Check on the site before it is tried again.", cmp.Or(entry.Label, "Submit")),
		})
	}
	return append(items, o.rt.Challenges()...)
}

// ResolveAttention serves wire.OpResolveAttention. What is already resolved is no error.
func (o *Owner) ResolveAttention(_ context.Context, answer wire.AttentionAnswer) (wire.None, error) {
	defer o.rt.Touch()
	for _, item := range o.attention() {
		switch {
		case item.ID != answer.ID:
		case item.Kind == wire.AttentionJournal:
			return wire.None{}, o.rt.Submits().AcceptDamage()
		case item.Kind == wire.AttentionChallenge:
			o.rt.DropChallenge(item.SessionID)
		case answer.Verdict == "":
			return wire.None{}, wire.Invalid("verdict", "is required to settle a submit")
		default:
			o.rt.Submits().SettleAsOwner(answer.ID, answer.Verdict)
		}
	}
	return wire.None{}, nil
}
