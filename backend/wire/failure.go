package wire

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Code is a stable reason for a failure; callers branch on it.
type Code string

// The failure codes.
const (
	InvalidRequest         Code = "invalidRequest"
	NotFound               Code = "notFound"
	AuthenticationFailed   Code = "authenticationFailed"
	MissingCapability      Code = "missingCapability"
	PolicyDenied           Code = "policyDenied"
	IdempotencyConflict    Code = "idempotencyConflict"
	CheckpointRequired     Code = "checkpointRequired"
	ReconciliationRequired Code = "reconciliationRequired"
	ResourceExhausted      Code = "resourceExhausted"
	DeadlineExceeded       Code = "deadlineExceeded"
	TargetNotFound         Code = "targetNotFound"
	TargetAmbiguous        Code = "targetAmbiguous"
	TargetNotActionable    Code = "targetNotActionable"
	ObstructionSuspected   Code = "obstructionSuspected"
	IntentActionMismatch   Code = "intentActionMismatch"
	OptionNotFound         Code = "optionNotFound"
	VerificationFailed     Code = "verificationFailed"
	WaitConditionTimedOut  Code = "waitConditionTimedOut"
	DialogOpen             Code = "dialogOpen"
	NavigationFailed       Code = "navigationFailed"
	BrowserLaunchFailed    Code = "browserLaunchFailed"
	BrowserCommandFailed   Code = "browserCommandFailed"
	VisionAssistDenied     Code = "visionAssistDenied"
	VisionAssistFailed     Code = "visionAssistFailed"
	AwaitingOwner          Code = "awaitingOwner"
	Internal               Code = "internal"
)

// Enum lists every code.
func (Code) Enum() []Code {
	return []Code{
		InvalidRequest, NotFound, AuthenticationFailed, MissingCapability, PolicyDenied, IdempotencyConflict,
		CheckpointRequired, ReconciliationRequired, ResourceExhausted, DeadlineExceeded, TargetNotFound,
		TargetAmbiguous, TargetNotActionable, ObstructionSuspected, IntentActionMismatch, OptionNotFound,
		VerificationFailed, WaitConditionTimedOut, DialogOpen, NavigationFailed, BrowserLaunchFailed,
		BrowserCommandFailed, VisionAssistDenied, VisionAssistFailed, AwaitingOwner, Internal,
	}
}

// retryable reports whether the same call may succeed if simply repeated.
func (c Code) retryable() bool {
	switch c {
	case ResourceExhausted, DeadlineExceeded, WaitConditionTimedOut, NavigationFailed, BrowserCommandFailed:
		return true
	default:
		return false
	}
}

// Failure explains why a call stopped and how to proceed.
type Failure struct {
	Code      Code   `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable"`
	Repair    string `json:"repair" doc:"What to do next."`
	// Unsettled means that a boundary action may have taken effect.
	Unsettled bool `json:"-"`
	// Unapproved means that the input waited for the owner or was denied, and so was never sent.
	Unapproved bool `json:"-"`
}

// Fail starts a Failure; WithRepair finishes it.
func Fail(code Code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...), Retryable: code.retryable()}
}

// WithRepair returns a copy that says, in one sentence, what to do next.
func (f Failure) WithRepair(format string, args ...any) *Failure {
	f.Repair = fmt.Sprintf(format, args...)
	return &f
}

// AsUnsettled returns a copy for a boundary action that may have taken effect.
func (f Failure) AsUnsettled() *Failure {
	f.Unsettled, f.Retryable = true, false
	return f.WithRepair("do not submit again: look at the page with inspect or intent_wait_for_state, then settle it with workflow_recover")
}

func (f *Failure) Error() string {
	if f.Repair == "" {
		return f.Message
	}
	return f.Message + "; " + f.Repair
}

// Status is the outcome status that this failure stands for; nil is completed.
func (f *Failure) Status() Status {
	switch {
	case f == nil:
		return StatusCompleted
	case f.Unsettled:
		return StatusNeedsReconciliation
	case f.Code == PolicyDenied, f.Code == AwaitingOwner:
		return StatusPolicyDenied
	default:
		return StatusFailed
	}
}

// FailureOf turns any error into a Failure, and nil into nil.
func FailureOf(err error) *Failure {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return Fail(DeadlineExceeded, "the deadline passed").WithRepair("look at the page, then call again with more time")
	case errors.Is(err, context.Canceled):
		return Fail(DeadlineExceeded, "the call was cancelled").WithRepair("look at the page before calling again")
	default:
		return Fail(Internal, "%v", err).WithRepair("run `bobby doctor`")
	}
}

// HasCode reports whether err is a Failure with one of the codes.
func HasCode(err error, codes ...Code) bool {
	failure, ok := errors.AsType[*Failure](err)
	return ok && slices.Contains(codes, failure.Code)
}
