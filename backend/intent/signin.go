package intent

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

var errSignedOut = wire.Fail(wire.VerificationFailed, "the site shows its sign-in page: the session is signed out").
	WithRepair("sign in, come back to the form, and fill it again")

// isSignInPage reports whether the page is there to sign its visitor in. One that cannot be read is not.
func isSignInPage(ctx context.Context, page *browser.Page) bool {
	asked, err := browser.Ask[verify.Credentials](ctx, page.Main(), "credentials", nil)
	return err == nil && verify.IsSignIn(page.URL(), asked)
}
