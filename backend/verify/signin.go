package verify

import "bobby/backend/site"

// Credentials is what a document asks of its visitor.
type Credentials struct {
	// Heading is the document's title and its first headings.
	Heading string
	// Password means that a form has one password field, and little else.
	Password bool
	// UserName means that this form has a text field too or, with no password, that the document has just one.
	UserName bool
	// Button is the names of that form's buttons.
	Button string
	// OtherFields counts the fields elsewhere, search boxes apart.
	OtherFields int
}

// IsSignIn reports whether the document at an address is there to sign its visitor in.
func IsSignIn(address string, c Credentials) bool {
	_, path := site.Split(address)
	byPath, byHeading := signInWords.in(path), signInWords.in(c.Heading)
	switch {
	case c.Password && (byPath || byHeading):
		return true
	case c.Password:
		return c.OtherFields == 0 && (signInWords.in(c.Button) || c.UserName && !signUpWords.in(path+" "+c.Heading+" "+c.Button))
	case c.UserName:
		// Some ask for the name first, and for the password on the next page.
		return byHeading && (byPath || !signUpWords.in(c.Heading))
	default:
		return byPath && byHeading && c.OtherFields == 0
	}
}
