package wire

import "time"

// The owner's answers to what agents want to do on the sites in approve_sites.
var (
	OpApprovalList    = Op[None, Approvals]{Name: "ApprovalList"}
	OpApprovalPicture = Op[ApprovalID, ApprovalPicture]{Name: "ApprovalPicture"}
	OpApprovalAnswer  = Op[ApprovalAnswer, None]{Name: "ApprovalAnswer"}
	OpApprovalRevoke  = Op[ApprovalID, None]{Name: "ApprovalRevoke"}
)

// Approvals are the requests that wait, and the controls that are always allowed.
type Approvals struct {
	Waiting []Approval      `json:"waiting"`
	Always  []AlwaysAllowed `json:"always"`
}

// Approval is an activation that waits for the owner. It is held in memory only.
type Approval struct {
	ID          string       `json:"id"`
	Agent       string       `json:"agent"`
	SessionID   string       `json:"sessionId"`
	Site        string       `json:"site"`
	Host        string       `json:"host"`
	URL         string       `json:"url"`
	Action      string       `json:"action" doc:"Such as Click or Set."`
	Control     string       `json:"control"`
	Detail      string       `json:"detail,omitempty" doc:"The value to set, or the place to drop."`
	Row         string       `json:"row,omitempty" doc:"The text of the row or item that holds the control."`
	SendsTo     string       `json:"sendsTo,omitempty" doc:"The host of the control's frame or form, if it is another."`
	SendsAtOnce bool         `json:"sendsAtOnce,omitempty" doc:"The page tried to send something on this input, with no button pressed."`
	Purpose     string       `json:"purpose,omitempty" doc:"The agent's own words."`
	Values      []ShownValue `json:"values"`
	At          time.Time    `json:"at"`
	ExpiresAt   time.Time    `json:"expiresAt"`
}

// ShownValue is one field of the form that a control would send.
type ShownValue struct {
	Label  string `json:"label"`
	Value  string `json:"value"`
	Masked bool   `json:"masked,omitempty" doc:"It holds a password, a code or card data, which is left out."`
}

// ApprovalPicture is the page as it was when the request was made, with sensitive fields masked.
type ApprovalPicture struct {
	PNG     []byte `json:"png,omitempty"`
	Outline Area   `json:"outline" doc:"Where the control is."`
}

// Area is a part of a picture, in fractions of its width and height.
type Area struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// ApprovalID names a request, or a control that is always allowed.
type ApprovalID struct {
	ID string `json:"id" check:"required,max=128"`
}

// Decision is the owner's answer to a request.
type Decision string

// The decisions.
const (
	Allow  Decision = "allow"
	Always Decision = "always"
	Deny   Decision = "deny"
)

// Enum lists every decision.
func (Decision) Enum() []Decision { return []Decision{Allow, Always, Deny} }

// ApprovalAnswer answers one request.
type ApprovalAnswer struct {
	ID       string   `json:"id" check:"required,max=128"`
	Decision Decision `json:"decision" check:"required"`
	Note     string   `json:"note,omitempty" check:"max=500" doc:"A word to the agent, with a denial."`
}

// AlwaysAllowed is a control that any agent may activate on one kind of page.
type AlwaysAllowed struct {
	ID      string    `json:"id"`
	Site    string    `json:"site"`
	Page    string    `json:"page" doc:"The host and path, with {id} for what varies."`
	Action  string    `json:"action"`
	Control string    `json:"control"`
	At      time.Time `json:"at"`
}
