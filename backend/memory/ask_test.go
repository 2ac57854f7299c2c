package memory

import (
	"slices"
	"testing"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func TestAskAnswersInPlainWordsAfterARestart(t *testing.T) {
	f := newFixture(t)
	f.fill(shop, "Email address", "Home phone", "Work phone")
	f.must(f.Remember("submitAndVerify", verified(shop, "button", "Checkout"), nil))
	f.restart()
	for description, want := range map[string]string{
		"Email address field":           "Email address",
		"Where is the checkout button?": "Checkout",
		"phone":                         "",
		"passport number":               "",
	} {
		f.expect("https://www.shop.example/checkout?step=2#pay", description, want)
	}
	f.expect("http://shop.example/checkout", "Email address", "")
	f.expect("about:blank", "Email address", "")

	answer, err := f.Ask(shop, "email", nil)
	if err != nil || !answer.ObservedAt.Persisted || answer.Source != wire.SourceObserved || answer.Confidence <= 0 {
		t.Errorf("a hit is %+v, %v", answer, err)
	}
	if answer, _ := f.Ask(forum, "email", nil); *answer.Hit || answer.NextStep != "a11y_snapshot" {
		t.Errorf("a miss is %+v", answer)
	}
}

func TestTheCurrentPageCountsFirst(t *testing.T) {
	f := newFixture(t)
	f.fill("https://shop.example/orders/17", "Work email")
	f.fill("https://shop.example/login", "Email", "Password")
	f.fill("https://shop.example/signup", "Password")
	f.expect("https://shop.example/orders/99", "email", "Work email")
	f.expect("https://shop.example/orders/99", "password", "Password")
}

func TestANamelessFieldIsFoundByItsKind(t *testing.T) {
	f := newFixture(t)
	field := &resolve.Candidate{Role: "textbox", Kind: resolve.KindOf(*element("textbox", "Email")), Target: wire.Target{Role: "textbox", CSS: "#f2"}}
	f.must(f.Remember("fill", []Step{{URL: shop, Control: field, Verified: true, ByVision: true}}, nil))
	answer, _ := f.Ask(shop, "email address", nil)
	if !*answer.Hit || answer.Target.CSS != "#f2" || answer.Source != wire.SourceVisionPromoted {
		t.Errorf("got %+v", answer)
	}
}

func TestAControlThatIsGoneStopsBeingOffered(t *testing.T) {
	for name, asked := range map[string]resolve.Query{
		"used by its target": {Purpose: "whatever", Hints: element("textbox", "Email address").Target},
		"sought in words":    {Want: resolve.WantText, Purpose: "enter the email"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.fill(shop, "Email address", "City")
			f.fill(shop, "Email address")
			for _, want := range []string{"Email address", ""} {
				f.must(f.Remember("locate", []Step{{URL: shop, Asked: asked}}, nil))
				f.expect(shop, "email", want)
			}
			f.expect(shop, "city", "City")
			f.fill(shop, "Email address")
			f.expect(shop, "email", "Email address")
		})
	}
}

func TestAFailureOnAnotherPageCountsOnlyThere(t *testing.T) {
	f := newFixture(t)
	f.fill(shop, "Email address")
	const other = "https://shop.example/about"
	f.must(f.Remember("fill", []Step{{URL: other, Asked: resolve.Query{Hints: element("textbox", "Email address").Target}}}, nil))
	f.expect(other, "email", "")
	f.expect(shop, "email", "Email address")
}

func TestSeekingTheUnknownStoresNothing(t *testing.T) {
	f := newFixture(t)
	f.must(f.Remember("fill", []Step{{URL: shop, Asked: resolve.Query{Purpose: "passport", Hints: element("textbox", "Passport").Target}}}, nil))
	if sites := f.list().Sites; len(sites) != 0 {
		t.Errorf("stored %v", sites)
	}
}

func TestNeighborsAreTheFormWithItsCountsPerIntent(t *testing.T) {
	f := newFixture(t)
	steps := verified(shop, "textbox", "Email", "City", "Search")
	steps[0].Control.Form, steps[1].Control.Form = "address", "address"
	f.must(f.Remember("completeForm", steps, nil))
	f.days.Add(1)
	f.must(f.Remember("completeForm", steps[:1], nil))
	f.must(f.Remember("fill", []Step{{URL: shop, Control: steps[0].Control}}, nil))

	_, form, err := f.Neighbors(shop, "city", nil)
	if err != nil || form == nil || form.Form != "address" || len(form.Controls) != 2 {
		t.Fatalf("got %+v, %v", form, err)
	}
	want := []wire.IntentRecord{
		{Intent: "completeForm", Successes: 2, LastVerifiedDay: "2030-01-02", Source: wire.SourceObserved},
		{Intent: "fill", Failures: 1, Source: wire.SourceObserved},
	}
	if got := form.Controls[0].Intents; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheOwnerAsksAndSearchesAcrossSites(t *testing.T) {
	f := newFixture(t)
	f.fill(shop, "Gift & note")
	f.fill(forum, "Nickname")
	if got, err := f.Query("", "nickname"); err != nil || *got.Hit || len(got.Sites) != 1 || got.Sites[0] != "https://forum.example" {
		t.Errorf("Query with no site: %+v, %v", got, err)
	}
	if got, err := f.Query(forum, "nickname"); err != nil || got.Site != "https://forum.example" || got.Control != f.controls(forum)[0].ID {
		t.Errorf("Query: %+v, %v", got, err)
	}
	for search, want := range map[string]int{"GIFT &": 1, "forum": 1, "/login": 1, "textbox": 2, "intents": 0, "https": 0} {
		if list, err := f.List(wire.ContextList{Search: search}); err != nil || len(list.Sites) != want {
			t.Errorf("searching for %q: %+v, %v", search, list.Sites, err)
		}
	}
}

func TestVisionSeesTheBestRecordFirst(t *testing.T) {
	type history struct {
		name, intent string
		ok, failed   int
	}
	for _, tc := range []struct {
		name    string
		records []history
		want    string
	}{
		{"no record", nil, "ABCD"},
		{"only the best moves", []history{{"D", "follow", 1, 0}, {"C", "follow", 3, 1}}, "CABD"},
		{"a tie", []history{{"C", "follow", 2, 0}, {"D", "follow", 2, 0}, {"B", "follow", 1, 0}}, "ABCD"},
		{"another intent", []history{{"C", "locate", 5, 0}}, "ABCD"},
		{"as many failures", []history{{"C", "follow", 2, 2}}, "ABCD"},
		{"never verified", []history{{"C", "follow", 0, 1}}, "ABCD"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := newFixture(t)
			for _, h := range tc.records {
				for i := range h.ok + h.failed {
					f.must(f.Remember(h.intent, []Step{{URL: shop, Control: element("link", h.name), Verified: i < h.ok}}, nil))
				}
			}
			var near []resolve.Match
			for _, name := range "ABCD" {
				near = append(near, resolve.Match{Candidate: *element("link", string(name))})
			}
			got := ""
			for _, m := range f.Order(shop, "follow", near, nil) {
				got += m.Name
			}
			if got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestTheLastChallengeIsThePrior(t *testing.T) {
	f := newFixture(t)
	for _, kind := range []string{"checkbox", "slider", "text from a model"} {
		f.must(f.NoteChallenge(shop, kind))
	}
	f.restart()
	if here, there := f.Challenge("https://shop.example/other"), f.Challenge(forum); here != "slider" || there != "" {
		t.Errorf("got %q here and %q elsewhere", here, there)
	}
}

func TestAnObservationHoldsForOneGenerationAndUntilAForget(t *testing.T) {
	f := newFixture(t)
	seen := f.memory.Observe(7, []resolve.Candidate{*element("textbox", "Email"), *element("textbox", "Home phone"), *element("textbox", "Work phone")})
	if answer, decided := seen.Ask(7, "email"); !decided || *answer.ObservedAt != (wire.ObservedAt{Generation: 7}) || answer.Source != "" {
		t.Errorf("a live hit is %+v", answer)
	}
	if answer, decided := seen.Ask(7, "phone"); !decided || *answer.Hit {
		t.Errorf("a live tie is %+v, decided %v", answer, decided)
	}
	if _, decided := seen.Ask(8, "email"); decided {
		t.Error("it outlived its generation")
	}
	f.forgets(wire.ContextForget{Site: shop})
	if _, decided := seen.Ask(7, "email"); decided {
		t.Error("it outlived a forget")
	}
}
