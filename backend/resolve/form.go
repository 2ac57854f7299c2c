package resolve

import "slices"

// A form is the fields that are sent together, in page order. What a field is
// often shows only beside its neighbours.
type form []*profile

func inferFromForms(profiles []*profile) {
	type key struct {
		frame, form string
		scope       int
	}
	forms := map[key]form{}
	for _, p := range profiles {
		if p.holdsData() {
			k := key{p.Frame, p.Form, p.Scope}
			forms[k] = append(forms[k], p)
		}
	}
	for _, f := range forms {
		f.doubtPlainPasswords()
		f.doubtLoneRepeats()
		f.inferRepeats("password")
		f.inferRepeats("email")
		f.inferSignIn()
		f.inferNames()
		f.inferAddressLines()
		f.inferCard()
		f.inferBirthday()
	}
}

func (f form) ofKind(ids ...string) form {
	return slices.DeleteFunc(slices.Clone(f), func(p *profile) bool { return !p.isKind(ids...) })
}

func (f form) has(ids ...string) bool {
	return slices.ContainsFunc(f, func(p *profile) bool { return p.isKind(ids...) })
}

func (p *profile) owns(id string) bool { return p.says(named(id), markup).strength >= fromType.trust }

func (p *profile) become(from, to string) {
	p.kinds[named(to)] = p.kinds[named(to)].or(evidence{max(p.kinds[named(from)].strength*0.95, fromForm.trust), fromForm.name})
	p.kinds[named(from)] = evidence{overruled, fromForm.name}
}

// doubtPlainPasswords keeps a password from a plain field that merely mentions one, when the form has a masked field.
func (f form) doubtPlainPasswords() {
	if !slices.ContainsFunc(f, func(p *profile) bool { return p.Type == "password" }) {
		return
	}
	for _, p := range f.ofKind("password") {
		others := kindsIn(keep(p.title().terms, func(t term) bool { return !t.is("password") }))
		switch {
		case p.Type == "password":
		case len(others) > 0:
			p.become("password", others[0].id)
		case p.kinds[named("password")].from == fromCaption.name && (p.Name != "" || len(p.title().terms) > 3):
			delete(p.kinds, named("password"))
		}
	}
}

// doubtLoneRepeats ignores the "verify" in a field's id when the form has nothing for it to repeat.
func (f form) doubtLoneRepeats() {
	for _, p := range f {
		if !p.owns("confirm") || p.Kind != "" {
			continue
		}
		if kind := p.mainKind(); kind != nil && len(f.ofKind(kind.id)) > 1 && !p.isKind("oneTimeCode", "cardCode") {
			continue
		}
		for i := range p.signals {
			if s := &p.signals[i]; s.reach == markup {
				s.reading = &reading{terms: keep(s.terms, func(t term) bool { return !t.is("confirm") })}
			}
		}
	}
}

// inferRepeats finds the field that repeats the one just before it without saying so.
func (f form) inferRepeats(id string) {
	same := f.ofKind(id)
	if len(same) < 2 || len(same) > 3 || slices.ContainsFunc(same, func(p *profile) bool { return p.owns("confirm") }) {
		return
	}
	first, second := same[len(same)-2], same[len(same)-1]
	adjacent := slices.Index(f, second) == slices.Index(f, first)+1
	numbered := id == "password" || (second.owns("two") && !second.owns("secondary") && len(second.title().terms) == 0)
	distinct := second.owns("current") || first.owns("current") && second.owns("new") || !slices.Equal(first.Groups, second.Groups)
	// "Admin password" and "Guest password" are two passwords.
	ownNames := first.isNamedOtherwise() && second.isNamedOtherwise() && first.Name != second.Name && !second.owns("two")
	if adjacent && numbered && !distinct && !ownNames {
		second.note(fromForm, named("confirm"))
	}
}

// inferSignIn tells a sign-in form from a sign-up form, and finds what one signs in with.
func (f form) inferSignIn() {
	passwords := f.ofKind("password")
	if pins := f.ofKind("pin"); len(passwords) == 0 && len(pins) == 1 && f[0].formSays("signIn") > 0 {
		pins[0].kinds[named("password")], passwords = evidence{fromForm.trust, fromForm.name}, pins
	}
	signIn, signUp := f[0].formSays("signIn"), f[0].formSays("signUp")
	repeated := slices.ContainsFunc(passwords, func(p *profile) bool { return p.owns("confirm") })
	personal := f.has("firstName", "lastName") || (signIn == 0 && f.has("name", "date", "year", "postalCode"))
	switch {
	case repeated || personal || signUp > signIn:
		f.markPasswords(passwords, "new", "signUp")
	case len(passwords) == 1 && (signIn > 0 || len(f) <= 3 || passwords[0].owns("current")):
		if signIn > 0 {
			f.markPasswords(passwords, "current", "signIn")
		}
		f[:slices.Index(f, passwords[0])].markLogin(true)
	case len(passwords) == 0 && signIn > 0 && f[0].says(named("forgot"), around).strength < fromHeading.trust:
		f.markLogin(false)
	case len(f) == 1 && f[0].mainKind() == nil && f[0].owns("identifier") && f[0].says(named("next"), around).strength > 0:
		// The first of two steps, which says only "ID" and "Next".
		f.markLogin(false)
	}
}

// formSays is how surely the form's button, ids or heading name an action.
func (p *profile) formSays(id string) float64 {
	best := 0.0
	for i := range p.signals {
		s := &p.signals[i]
		at := slices.IndexFunc(s.terms, func(t term) bool { return t.is("signIn") || t.is("signUp") })
		if at < 0 || !s.terms[at].is(id) {
			continue
		}
		// The form's own text starts with its button, which knows best.
		if s.name == fromScope.name && at < 3 {
			return 1
		}
		best = max(best, s.trust*0.9)
	}
	return best
}

func (f form) markPasswords(passwords form, age, action string) {
	if len(passwords) == 0 {
		return
	}
	for i, p := range passwords {
		if len(passwords) == 3 && i == 0 && !p.owns("new") {
			p.note(fromForm, named("current"))
		} else if !p.owns("current") && !p.owns("new") {
			p.note(fromForm, named(age))
		}
	}
	for _, p := range f {
		p.note(source{fromScope.name, 0.75, around, sectionText}, named(action))
	}
}

// markLogin marks the field, among those before a password, that says who is signing in.
func (f form) markLogin(beforePassword bool) {
	typed := slices.DeleteFunc(slices.Clone(f), func(p *profile) bool { return !p.takesText() || p.Unfocusable })
	fitting := typed.ofKind("username", "login")
	if len(fitting) == 0 {
		fitting = typed.ofKind("email")
	}
	if phones := typed.ofKind("phone"); len(fitting) == 0 && len(phones) == 1 {
		fitting = phones
	}
	if len(fitting) == 0 && len(typed) == 1 && (typed[0].mainKind() == nil || beforePassword && !typed[0].isKind("search", "captcha", "oneTimeCode")) {
		fitting = typed
	}
	for _, p := range fitting {
		p.kinds[named("login")] = p.kinds[named("login")].or(evidence{1, fromForm.name})
	}
}

// inferNames reads a bare "Name", "Nom" or "Nombre" as the half that the form otherwise lacks.
func (f form) inferNames() {
	names := f.ofKind("name")
	names = slices.DeleteFunc(names, (*profile).isNamedOtherwise)
	first, last := f.has("firstName"), f.has("lastName")
	if len(names) != 1 || first == last {
		return
	}
	if first {
		names[0].become("name", "lastName")
	} else {
		names[0].become("name", "firstName")
	}
}

// inferAddressLines reads a street field that directly follows another as its second line.
func (f form) inferAddressLines() {
	for i := 1; i < len(f); i++ {
		before, p := f[i-1], f[i]
		unlabelled := len(p.title().terms) == 0 || p.owns("two")
		if before.isKind("street", "address") && p.isKind("street", "address") && unlabelled && slices.Equal(before.Groups, p.Groups) {
			p.become(p.mainKind().id, "street2")
		}
	}
}

// inferCard reads the fields around a card number as the card's.
func (f form) inferCard() {
	at := slices.IndexFunc(f, func(p *profile) bool { return p.isKind("cardNumber") })
	for i, p := range f {
		if p.isKind("cardCode") && p.isKind("oneTimeCode") {
			// "Security code" is either.
			if at >= 0 {
				delete(p.kinds, named("oneTimeCode"))
			} else if len(f) > 1 {
				p.kinds[named("cardCode")] = evidence{overruled, fromForm.name}
			}
		}
		if at < 0 || i < at-2 || i > at+5 {
			continue
		}
		if p.isKind("month", "year", "date") && p.says(named("birth"), around).strength == 0 {
			p.note(fromForm, named("card"), named("expiry"))
		}
		if p.isKind("name") && !f.has("cardName") && (p.says(named("card"), around).strength > 0 || i == at-1 || i == at+1) {
			p.kinds[named("cardName")] = evidence{fromForm.trust, fromForm.name}
		}
	}
}

// inferBirthday spreads "birth" over a day, month and year, of which often only one is captioned.
func (f form) inferBirthday() {
	parts := f.ofKind("day", "month", "year")
	birth := named("birth")
	if len(parts) > 3 || !slices.ContainsFunc(parts, func(p *profile) bool { return p.says(birth, around).strength >= fromType.trust || listsLifetime(p) }) {
		return
	}
	for _, p := range parts {
		if !p.owns("expiry") {
			p.note(fromForm, birth)
		}
	}
}

func listsLifetime(p *profile) bool {
	return p.isKind("year") && len(p.Options) >= 50 && !p.isNamedOtherwise()
}
