package resolve_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func explain(r resolve.Ranking) string {
	text := cmp.Or(verdicts[r.Verdict], "chosen")
	for _, m := range r.Matches[:min(len(r.Matches), 3)] {
		text += fmt.Sprintf("\n\t%.2f %q %v %.30s: %s", m.Confidence, m.Name, m.Target, m.Text, strings.Join(m.Reasons, "; "))
	}
	return text
}

// outcome is the chosen control's name, or the verdict.
func outcome(r resolve.Ranking) string {
	if r.Verdict == resolve.Chosen {
		return r.Matches[0].Name
	}
	return verdicts[r.Verdict]
}

// controls makes candidates of one role from names parted by commas.
func controls(role, names string) []resolve.Candidate {
	var made []resolve.Candidate
	for name := range strings.SplitSeq(names, ", ") {
		c := resolve.Candidate{Ref: len(made) + 1, Role: role, Name: name}
		if role == "textbox" {
			c.Type = "text"
			if strings.Contains(strings.ToLower(name), "password") {
				c.Type = "password"
			}
		}
		made = append(made, c)
	}
	return made
}

func TestFieldsAreFoundByTheirMeaning(t *testing.T) {
	for _, tc := range []struct{ purpose, page, want string }{
		{"enter the applicant email", "Email address, Home phone", "Email address"},
		{"phone", "Home phone, Work phone", "ambiguous"},
		{"phone", "Phone, Work phone", "Phone"},
		{"phone number", "Postcode, Order number, Phone extension", "notFound"},
		{"passport number", "Phone number, Message", "notFound"},
		{"middle name", "First name, Last name", "notFound"},
		{"full name", "First name, Last name, Company name", "notFound"},
		{"last name", "Full name, Username", "notFound"},
		{"street address", "Email address, IP address", "notFound"},
		{"address", "Address line 1, Address line 2, City", "Address line 1"},
		{"password", "Password, Confirm password", "Password"},
		{"confirm password", "Email, Password", "notFound"},
		{"new password", "Current password, New password, Repeat new password", "New password"},
		{"old password", "Current password, New password, Repeat new password", "Current password"},
		{"primary email", "Email, Backup email", "Email"},
		{"backup email", "Email", "notFound"},
		{"enter the username", "Email, Password", "Email"},
		{"enter the username", "First name, Email, Password", "notFound"},
		{"verification code", "Postal code, Promo code, Door code", "notFound"},
		{"6-digit code", "Email, Verification code", "Verification code"},
		{"CVV", "Card number, Expiry date, Security code", "Security code"},
		{"one-time code", "Card number, Expiry date, Security code", "notFound"},
		{"date of birth", "Card number, Expiry date", "notFound"},
		{"passport expiry date", "Card number, Expiry date", "notFound"},
		{"card number", "Gift card number", "notFound"},
		{"maximum price", "Min price, Max price", "Max price"},
		{"end date", "Start date", "notFound"},
		{"workspace name", "Workspace, Workspace URL", "Workspace"},
		{"order notes", "Notes, Name", "Notes"},
		{"the Anchor colour field", "Anchor colour, Cargo colour", "Anchor colour"},
		{"enter the link text", "Link text, Link URL, Title", "Link text"},
		{"button label", "Button label, Field label", "Button label"},
		{"account type", "Account type, Account number", "Account type"},
		{"account type", "Room type", "notFound"},
		{"permit number", "Permit expiry, Permit type", "notFound"},
		{"permit number", "Permit, Permit type", "Permit"},
		{"file name", "Full name", "notFound"},
		{"the box for my email", "First name", "notFound"},
		{"the box for my email", "First name, Email", "Email"},
		{"enter the meeting title", "Title, Location", "Title"},
		{"write the gift message", "Name, Message", "Message"},
		{"landlord phone", "Name, Phone", "notFound"},
		{"parcel weight", "Parcel length, Weight limit", "notFound"},
		{"which city I live in", "City, Country", "City"},
		{"leave a note for the driver", "Note for the driver, Phone", "Note for the driver"},
		{"delivery instructions", "Instructions for delivery, Postcode", "Instructions for delivery"},
		{"describe the problem", "Problem description, Email", "Problem description"},
		{"ask a question", "Your question, Your name", "Your question"},
		{"say how much to donate", "Donation amount, Name", "Donation amount"},
		{"rename the file", "File name, Folder", "File name"},
		{"filter the list", "Filter, Page size", "Filter"},
		{"search for blue kettles", "Search products, Email", "Search products"},
		{"enter the PIN", "Account number, PIN", "PIN"},
		{"type the API key", "API key, Key name", "API key"},
		{"check-out date", "Check-in, Check-out", "Check-out"},
		{"set the check-in date", "Check-in, Check-out", "Check-in"},
		{"number of adults", "Adults, Children", "Adults"},
		{"licence plate", "License plate number, Make", "License plate number"},
		{"VAT number", "VAT ID, Company", "VAT ID"},
		{"LinkedIn profile URL", "LinkedIn, Website", "LinkedIn"},
		{"salary expectation", "Expected salary, Notice period", "Expected salary"},
		{"enter the tracking number", "Tracking ID, Postcode", "Tracking ID"},
		{"set the price to 20", "Price, Quantity", "Price"},
		{"enter 3 as the quantity", "Price, Quantity", "Quantity"},
		{"put \"hello there\" in the subject", "Subject, Body", "Subject"},
		{"write the email body", "To, Subject, Body", "Body"},
		{"the email subject", "Email, Subject", "Subject"},
		{"mobile number", "Phone, Mobile", "Mobile"},
		{"work email", "Personal email", "notFound"},
		{"security answer", "Security question", "notFound"},
		{"shipping method", "Payment method", "notFound"},
		{"delivery instructions", "Instructions", "Instructions"},
		{"notes for the kitchen", "Notes for the driver", "notFound"},
		{"phone number for the landlord", "Tenant phone", "notFound"},
		{"student id", "Employee ID", "notFound"},
		{"event name", "Your name", "notFound"},
		{"event name", "Name, Venue", "Name"},
		{"enter the name", "Project name, Owner", "Project name"},
		{"the input", "Email, Name", "ambiguous"},
		{"name of guest 2", "Guest 1 name, Guest 2 name", "Guest 2 name"},
		{"second guest's name", "Guest 1 name, Guest 2 name", "Guest 2 name"},
		{"where we fly from", "From, To", "From"},
		{"To", "From, To", "To"},
		{"the to field", "From, To, Subject", "To"},
		{"departure airport", "From, To", "From"},
		{"destination", "From, To", "To"},
		{"set the title to Hello", "Title, Body", "Title"},
		{"enter the amount to transfer", "Amount, Reference", "Amount"},
		{"how many guests", "Number of guests, Guest name", "Number of guests"},
		{"reason for the refund", "Reason, Order number", "Reason"},
		{"write a short bio", "Bio, Website", "Bio"},
		{"recipient's email", "Your email, Recipient email", "Recipient email"},
		{"my own email", "Your email, Recipient email", "Your email"},
		{"recipient's email", "Your email, Message", "notFound"},
	} {
		got := resolve.Rank(resolve.Query{Want: resolve.WantText, Purpose: tc.purpose}, controls("textbox", tc.page))
		if outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.page, tc.want, explain(got))
		}
	}
}

func TestButtonsAreFoundByWhatTheyDo(t *testing.T) {
	for _, tc := range []struct{ purpose, page, want string }{
		{"Save", "Save as template, Save", "Save"},
		{"save the changes", "Save, Cancel", "Save"},
		{"save the profile", "Save, Cancel", "Save"},
		{"submit login", "Sign in, Create account", "Sign in"},
		{"log in to the account", "Sign in, Forgot password?", "Sign in"},
		{"log in", "Sign in with Google, Sign in", "Sign in"},
		{"sign in with Apple", "Sign in with Google, Sign in", "notFound"},
		{"sign up", "Sign in, Sign out", "notFound"},
		{"go to the next step", "Back, Continue", "Continue"},
		{"place the order", "Cancel order, Place order", "Place order"},
		{"confirm the order", "Cancel order, Track order", "notFound"},
		{"confirm the booking", "Confirm, Cancel", "Confirm"},
		{"confirm deletion", "Delete, Cancel", "Delete"},
		{"order", "Cancel order", "notFound"},
		{"subscribe", "Unsubscribe", "notFound"},
		{"send the message", "Send, Save draft", "Send"},
		{"click Next to continue", "Back, Next", "Next"},
		{"press Refresh to see the new prices", "Refresh, Print", "Refresh"},
		{"proceed to checkout", "Continue shopping", "notFound"},
		{"book the table", "Book now, Cancel", "Book now"},
		{"finish the registration", "Back, Finish", "Finish"},
		{"create the account", "Sign in, Register", "Register"},
		{"send the reset link", "Send reset link, Back to sign in", "Send reset link"},
		{"complete the payment", "Pay now, Back", "Pay now"},
		{"verify the code", "Verify, Resend code", "Verify"},
		{"start the free trial", "Start trial, Contact sales", "Start trial"},
		{"confirm the deletion", "Confirm, Cancel", "Confirm"},
		{"open the settings", "Set up, Reset", "notFound"},
		{"open the orders page", "Order now", "notFound"},
		{"view billing history", "Order history", "notFound"},
		{"add Storm Lantern", "Storm Lantern", "notFound"},
		{"enable two-factor", "Disable two-factor", "notFound"},
		{"create a new project", "Add project, Projects", "Add project"},
		{"edit the post", "Edit comment", "notFound"},
		{"delete the user", "Delete post", "notFound"},
		{"remove the item", "Remove, Save", "Remove"},
		{"delete", "Delete all, Archive", "notFound"},
		{"send the message", "Don't send, Save draft", "notFound"},
		{"save", "Don't save, Cancel", "notFound"},
		{"don't save", "Save, Don't save", "Don't save"},
		{"archive the project", "Archive, Delete", "Archive"},
		{"delete the project", "Delete account, Archive project", "notFound"},
		{"apply the coupon", "Apply, Pay now", "Apply"},
		{"pay for the order", "Apply, Pay £24.00", "Pay £24.00"},
		{"run the search", "Search, Clear", "Search"},
		{"I forgot my password", "Sign in, Forgot your password?", "Forgot your password?"},
		{"approve the request", "Approve, Reject", "Approve"},
		{"turn down the request", "Approve, Decline", "Decline"},
		{"submit the contact form", "Send message, Reset", "Send message"},
	} {
		got := resolve.Rank(resolve.Query{Want: resolve.WantSubmit, Purpose: tc.purpose}, controls("button", tc.page))
		if outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.page, tc.want, explain(got))
		}
	}
}

func TestTickBoxesAreFoundInTheAgentsOwnWords(t *testing.T) {
	for _, tc := range []struct{ purpose, page, want string }{
		{"confirm I read the terms", "I have read the terms, Send me offers", "I have read the terms"},
		{"accept terms", "I agree, Remember me", "I agree"},
		{"accept marketing emails", "I agree, Remember me", "notFound"},
		{"accept the terms", "I agree to receive marketing emails", "notFound"},
		{"subscribe to the weekly digest", "I accept the terms, Send me the weekly digest", "Send me the weekly digest"},
		{"subscribe to the monthly digest", "Send me the weekly digest", "notFound"},
		{"sign up for the newsletter", "Subscribe to our newsletter, I accept the terms", "Subscribe to our newsletter"},
		{"enable notifications", "Disable notifications", "notFound"},
		{"disable notifications", "Enable notifications", "Enable notifications"},
		{"pay by card", "Credit card, PayPal", "Credit card"},
		{"receive offers", "Do not send me offers", "notFound"},
		{"confirm that I am over 18", "I am 18 or older, I accept the terms", "I am 18 or older"},
		{"save the card for later", "Save this card, Gift wrap", "Save this card"},
		{"mark it as a gift", "This order is a gift, Express delivery", "This order is a gift"},
		{"enable email notifications", "SMS notifications, Email notifications", "Email notifications"},
		{"enable push notifications", "SMS notifications, Email notifications", "notFound"},
	} {
		got := resolve.Rank(resolve.Query{Want: resolve.WantCheck, Purpose: tc.purpose}, controls("checkbox", tc.page))
		if outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.page, tc.want, explain(got))
		}
	}
}

func TestANoticeIsDismissedByItsLeastCommittingControl(t *testing.T) {
	const cookies, offer = "We use cookies.", "Get 10% off your first order."
	for _, tc := range []struct{ purpose, notice, page, want string }{
		{"dismiss the banner", cookies, "Accept all, Manage preferences, Reject all", "Reject all"},
		{"dismiss the banner", cookies, "Accept all, Close", "Close"},
		{"dismiss the banner", cookies, "Alle akzeptieren, Nur notwendige", "Nur notwendige"},
		{"dismiss the banner", cookies, "Tout accepter, Continuer sans accepter", "Continuer sans accepter"},
		{"dismiss the banner", cookies, "同意する, 同意しない", "同意しない"},
		{"dismiss the banner", cookies, "Learn more, Got it", "Got it"},
		{"dismiss the banner", cookies, "Accept", "Accept"},
		{"dismiss the banner", cookies, "Accept all, Cookie settings", "notFound"},
		{"reject the cookies", cookies, "Accept", "notFound"},
		{"accept the cookies", cookies, "Necessary only, Allow all", "Allow all"},
		{"accept the cookies", cookies, "Accept selected, Accept all, Reject", "Accept all"},
		{"close the popup", offer, "Yes please, No thanks", "No thanks"},
		{"close the popup", offer, "Claim my discount, No - I'd rather pay full price", "No - I'd rather pay full price"},
		{"close the popup", offer, "Subscribe", "notFound"},
		{"close the popup", "Delete this project?", "OK, Cancel", "Cancel"},
		{"close the popup", "Your plan ends soon.", "Cancel subscription, Renew", "notFound"},
		{"close the popup", "Your plan ends soon.", "Close account, Renew", "notFound"},
		{"close the popup", "You have unsaved work.", "Keep editing, Cancel order", "notFound"},
		{"dismiss the cookie banner", "Join our newsletter", "Close, Subscribe", "notFound"},
	} {
		page := controls("button", tc.page)
		for i := range page {
			page[i].Obstruction, page[i].ScopeText = 99, tc.notice
		}
		if got := resolve.Rank(resolve.Query{Want: resolve.WantDismiss, Purpose: tc.purpose}, page); outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.page, tc.want, explain(got))
		}
	}
}

func TestAFormFieldsNameIsTriedExactlyThenRankedWithItsPurpose(t *testing.T) {
	page := controls("textbox", "Email, Work email, Postcode")
	for _, tc := range []struct{ name, purpose, want string }{
		{"Work email", "the email", "Work email"},
		{"zip", "fill this in", "Postcode"},
		{"field_3", "postal code", "Postcode"},
		{"workEmail", "enter the email", "Work email"},
		{"confirm_email", "enter the email", "notFound"},
	} {
		if got := resolve.Rank(resolve.Query{Want: resolve.WantText, Name: tc.name, Purpose: tc.purpose}, page); outcome(got) != tc.want {
			t.Errorf("%q, %q: want %s, got %s", tc.name, tc.purpose, tc.want, explain(got))
		}
	}
}

func TestASubmitPrefersTheFormFilledLast(t *testing.T) {
	for purpose, names := range map[string]string{"Save": "Save, Save", "submit the form": "Search, Request a quote"} {
		page := controls("button", names)
		page[0].Submits, page[1].Submits, page[1].InFilledForm = true, true, true
		if got := resolve.Rank(resolve.Query{Want: resolve.WantSubmit, Purpose: purpose}, page); got.Verdict != resolve.Chosen || got.Matches[0].Ref != 2 {
			t.Errorf("%q: got %s", purpose, explain(got))
		}
	}
}

func TestTheFilledFormsPlainButtonDoesWhatItsFormIsFor(t *testing.T) {
	for _, tc := range []struct{ purpose, buttons, want string }{
		{"sign in", "Continue", "Continue"},
		{"submit login", "Войти", "Войти"},
		{"submit login", "Login, Clear", "Login"},
		{"submit login", "Create account", "notFound"},
		{"Pay now", "Continue", "notFound"},
		{"sign out", "Continue", "notFound"},
	} {
		page := controls("button", tc.buttons)
		for i := range page {
			page[i].Submits, page[i].InFilledForm, page[i].Headings = true, true, []string{"Sign in"}
		}
		if got := resolve.Rank(resolve.Query{Want: resolve.WantSubmit, Purpose: tc.purpose}, page); outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.buttons, tc.want, explain(got))
		}
	}
}

func TestATieIsBrokenOnlyWhenTheCallerAllowsIt(t *testing.T) {
	page := controls("textbox", "Postcode, Postcode")
	page[0].Groups, page[1].Groups = []string{"Billing"}, []string{"Shipping"}
	q := resolve.Query{Want: resolve.WantText, Purpose: "postcode"}
	got := resolve.Rank(q, page)
	if got.Verdict != resolve.Ambiguous || got.Matches[0].Context != "Billing" || got.Matches[1].Context != "Shipping" || len(got.Matches[0].Reasons) == 0 {
		t.Errorf("a refusal must tell the twins apart, with reasons: %+v", got)
	}
	q.Hints = wire.Target{AllowBestMatch: true}
	if got := resolve.Rank(q, page); got.Verdict != resolve.Chosen {
		t.Errorf("with allowBestMatch: %s", explain(got))
	}
	q.Purpose = "passport number"
	if got := resolve.Rank(q, page); got.Verdict != resolve.NotFound {
		t.Errorf("allowBestMatch must not lower the bar: %s", explain(got))
	}
}

func TestAKindStandsInForANamelessField(t *testing.T) {
	for purpose, traits := range map[string]resolve.Traits{
		"Email address field": {Type: "text", IDs: "user_email"},
		"repeat the password": {Type: "password", Caption: "Confirm password"},
		"billing zip":         {Type: "text", Autocomplete: "billing postal-code"},
	} {
		kind := resolve.KindOf(resolve.Candidate{Ref: 1, Role: "textbox", Traits: traits})
		remembered := []resolve.Candidate{{Role: "textbox", Kind: "phone"}, {Role: "textbox", Kind: kind}}
		if got := resolve.Rank(resolve.Query{Want: resolve.WantAny, Purpose: purpose}, remembered); got.Verdict != resolve.Chosen || got.Matches[0].Kind != kind {
			t.Errorf("%q with kind %q: %s", purpose, kind, explain(got))
		}
	}
	for _, name := range []string{"Favourite tree", "Project name"} {
		if kind := resolve.KindOf(controls("textbox", name)[0]); kind != "" {
			t.Errorf("KindOf(%q) = %q", name, kind)
		}
	}
}

func TestAValueLosesTheLabelThatItStartsWith(t *testing.T) {
	if got := (resolve.Reading{Prefix: "Weight:"}).Value("Weight: 820 g"); got != "820 g" {
		t.Errorf("got %q", got)
	}
}

func TestAnyWordsGiveASoundRanking(t *testing.T) {
	vocabulary := strings.Fields(`enter the in for to or no row second last email password confirm name card 1437 SKU-9 " Ada 's × を 名 入力 search sign in delete field link 6 digit é ß`)
	phrase := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 6), func(words []string) string { return strings.Join(words, " ") })
	text := rapid.OneOf(phrase, phrase, rapid.String())
	candidate := rapid.Custom(func(t *rapid.T) resolve.Candidate {
		c := resolve.Candidate{
			Role: rapid.SampledFrom([]string{"textbox", "button", "link", "checkbox", "combobox", ""}).Draw(t, "role"),
			Name: text.Draw(t, "name"), BehindModal: rapid.Bool().Draw(t, "behind"),
		}
		c.Type = rapid.SampledFrom([]string{"", "text", "password", "select", "boxes"}).Draw(t, "type")
		c.IDs, c.Text, c.Item, c.Options = text.Draw(t, "ids"), text.Draw(t, "text"), []string{text.Draw(t, "item")}, []string{text.Draw(t, "option")}
		return c
	})
	wants := []resolve.Want{resolve.WantAny, resolve.WantText, resolve.WantSelect, resolve.WantCheck, resolve.WantSubmit, resolve.WantActivate, resolve.WantDismiss, resolve.WantValue}
	rapid.Check(t, func(t *rapid.T) {
		q := resolve.Query{Want: rapid.SampledFrom(wants).Draw(t, "want"), Purpose: text.Draw(t, "purpose"), Name: rapid.OneOf(rapid.Just(""), text).Draw(t, "field")}
		page := rapid.SliceOfN(candidate, 0, 12).Draw(t, "page")
		resolve.Scan(q)
		got := resolve.Rank(q, page)
		if len(got.Matches) > 10 || (got.Verdict != resolve.NotFound && len(got.Matches) == 0) {
			t.Fatalf("%d matches under verdict %d", len(got.Matches), got.Verdict)
		}
		if slices.ContainsFunc(got.Matches, func(m resolve.Match) bool { return !(m.Confidence >= 0 && m.Confidence <= 1) }) {
			t.Fatalf("a confidence is out of range: %s", explain(got))
		}
		if got.Verdict == resolve.Chosen && got.Matches[0].BehindModal {
			t.Fatalf("chose what is behind a modal: %s", explain(got))
		}
		if again := resolve.Rank(q, page); explain(again) != explain(got) {
			t.Fatalf("first %s\nthen %s", explain(got), explain(again))
		}
	})
}
