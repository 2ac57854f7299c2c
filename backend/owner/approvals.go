package owner

import (
	"context"

	"bobby/backend/wire"
)

// ApprovalList serves wire.OpApprovalList.
func (o *Owner) ApprovalList(context.Context, wire.None) (wire.Approvals, error) {
	return o.rt.Submits().Approvals(), nil
}

// ApprovalPicture serves wire.OpApprovalPicture.
func (o *Owner) ApprovalPicture(_ context.Context, which wire.ApprovalID) (wire.ApprovalPicture, error) {
	return o.rt.Submits().Picture(which.ID)
}

// ApprovalAnswer serves wire.OpApprovalAnswer.
func (o *Owner) ApprovalAnswer(_ context.Context, answer wire.ApprovalAnswer) (wire.None, error) {
	return wire.None{}, o.rt.Submits().Answer(answer)
}

// ApprovalRevoke serves wire.OpApprovalRevoke.
func (o *Owner) ApprovalRevoke(_ context.Context, which wire.ApprovalID) (wire.None, error) {
	return wire.None{}, o.rt.Submits().Revoke(which.ID)
}
