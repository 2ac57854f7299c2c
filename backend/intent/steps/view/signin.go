package view

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// ErrSignedOut is the failure of a command that ended on a sign-in page.
var ErrSignedOut = wire.Fail(wire.VerificationFailed, "the site shows its sign-in page: the session is signed out").
	WithRepair("sign in, come back to the form, and fill it again")

// IsSignInPage reports whether the page is there to sign its visitor in. One that cannot be read is not.
func IsSignInPage(ctx context.Context, page *browser.Page) bool {
	asked, err := browser.Ask[verify.Credentials](ctx, page.Main(), "credentials", nil)
	return err == nil && verify.IsSignIn(page.URL(), asked)
}

// SignsIn reports whether a submit on the page would sign its visitor in.
func SignsIn(ctx context.Context, page *browser.Page) bool { return IsSignInPage(ctx, page) }
