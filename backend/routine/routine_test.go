package routine

import (
	"encoding/json"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/config"
	"bobby/backend/likeness"
	"bobby/backend/wire"
)

type inputs = wire.RoutineInputs

func did(tool, args string) Done {
	return Done{Tool: tool, Args: json.RawMessage(args), PageID: "page", URL: "https://shop.test/", Effect: Effect{Boundary: tool == "intent_submit_and_verify"}}
}

func fill(label, kind, value string) Done {
	done := did("intent_fill", `{"purpose":"`+label+`","value":{"kind":"`+kind+`",`+value+`}}`)
	done.Controls = map[string]likeness.Seen{SoleControl: {Ref: len(label), Control: likeness.Control{Kind: "text", Name: label}}}
	return done
}

func submit(purpose, matcher string) Done {
	return did("intent_submit_and_verify", `{"purpose":"`+purpose+`","expectedState":{"condition":{"kind":"text","matcher":`+matcher+`}}}`)
}

var (
	open  = did("navigate", `{"url":"https://shop.test/"}`)
	order = submit("Order", `{"kind":"contains","value":"Thanks"}`)
)

func save(named inputs, done ...Done) (*Routine, error) {
	var trail Trail
	for _, each := range done {
		trail.Add(each)
	}
	return trail.Routine(Request{
		Inputs: named, IsSecret: func(text string) bool { return strings.Contains(text, "hunter2") },
		VerdictOn: func(id string) wire.Verdict { return wire.Verdict(strings.TrimPrefix(id, "open")) },
	})
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func with(done Done, change func(*Done)) Done {
	change(&done)
	return done
}

func TestWhatBecomesAnInput(t *testing.T) {
	for _, tc := range []struct {
		name  string
		named inputs
		done  []Done
		want  string
	}{
		{"a typed value is named after its field", nil,
			[]Done{open, fill("Full name", "setText", `"value":"Ada Quill"`), submit("Order", `{"kind":"contains","value":"Thanks, ADA QUILL"}`)},
			"Open https://shop.test/ / Type {{full_name}} in “Full name” / Press “Order”, and expect the text “Thanks, {{full_name}}”"},
		{"a short value stays out of labels and earlier addresses", inputs{"quantity": "2"},
			[]Done{did("navigate", `{"url":"http://127.0.0.2/item/2"}`), fill("Quantity", "setText", `"value":"2"`), fill("Address line 2", "setText", `"value":""`)},
			"Open http://127.0.0.2/item/2 / Type {{quantity}} in “Quantity” / Clear “Address line 2”"},
		{"equal values go by their names", inputs{"floor": "1", "guests": "1"},
			[]Done{open, fill("Guests", "setText", `"value":"1"`), fill("Floor", "setText", `"value":"1"`)},
			"Open https://shop.test/ / Type {{guests}} in “Guests” / Type {{floor}} in “Floor”"},
		{"a corrected field is filled once", nil,
			[]Done{open, fill("Zip", "setText", `"value":"wrong"`), fill("Zip", "setText", `"value":"N1 9GU"`)},
			"Open https://shop.test/ / Type {{zip}} in “Zip”"},
		{"a secret stays a name, and a tick is an input only if named", inputs{"gift": "yes"},
			[]Done{open, fill("Password", "setText", `"secret":"shop"`), fill("Terms", "setChecked", `"checked":true`), fill("Gift wrap", "setChecked", `"checked":true`)},
			"Open https://shop.test/ / Type the secret shop in “Password” / Tick “Terms” / Tick “Gift wrap” if {{gift}}"},
		{"an address takes a value that was never typed", inputs{"repo": "marsh/ferry", "q": "red shoes"},
			[]Done{did("navigate", `{"url":"https://shop.test/marsh/ferry?q=red+shoes"}`), order},
			"Open https://shop.test/{{repo|folders}}?q={{q|query}} / Press “Order”, and expect the text “Thanks”"},
		{"a submit that had no effect is left out", nil,
			[]Done{open, with(submit("Try", `{"kind":"exact","value":"x"}`), func(d *Done) { d.Unproved = string(wire.NoEffect) }), order},
			"Open https://shop.test/ / Press “Order”, and expect the text “Thanks”"},
		{"an unsettled submit is refused", nil, []Done{open, with(order, func(d *Done) { d.Unproved = "open" })}, "is unsettled"},
		{"a value that was not used is refused", inputs{"guest": "Nobody"}, []Done{open, order}, `names "guest"`},
		{"a password in an address is refused", nil, []Done{did("navigate", `{"url":"https://ada:hunter2@shop.test/"}`), order}, "holds a password"},
		{"a script with a typed value is refused", nil,
			[]Done{open, fill("Name", "setText", `"value":"Ada"`), did("evaluate_javascript", `{"expression":"greet('Ada')"}`)}, "a typed value"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r, err := save(tc.named, tc.done...)
			if err != nil && !strings.Contains(err.Error(), tc.want) {
				t.Errorf("refused with %v", err)
			} else if err == nil && strings.Join(r.Describe().Steps, " / ") != tc.want {
				t.Errorf("saved as %q", r.Describe().Steps)
			}
		})
	}
}

func TestSignInsAndSearchesAreNoSubmits(t *testing.T) {
	r, err := save(nil, open,
		with(order, func(d *Done) { d.SignedIn, d.Wrote = true, true }),
		with(order, func(d *Done) { d.Searched = true }),
		did("click", `{"selector":".menu"}`),
		with(did("click", `{"selector":".save"}`), func(d *Done) { d.Wrote = true }),
		with(order, func(d *Done) { d.Searched = true }))
	if err != nil {
		t.Fatal(err)
	}
	var submits []bool
	for _, step := range r.Steps {
		submits = append(submits, step.Submits)
	}
	if !slices.Equal(submits, []bool{false, false, false, false, true, true}) {
		t.Errorf("the steps that submit are %v", submits)
	}
}

func TestListsAndEmptyChoices(t *testing.T) {
	r, err := save(inputs{"labels": "bug"}, open, fill("Labels", "selectMany", `"values":["bug"]`), order)
	if err != nil {
		t.Fatal(err)
	}
	for value, want := range map[string]string{"ui, bug": `["ui","bug"]`, `["a, b"]`: `["a, b"]`, "": "Order"} {
		if plan, err := r.Plan(inputs{"Labels": value}); err != nil || !strings.Contains(asJSON(plan[1].Call.Input), want) {
			t.Errorf("with %q the plan is %s, %v", value, asJSON(plan[1].Call.Input), err)
		}
	}
}

func TestAValueStaysText(t *testing.T) {
	r, err := save(inputs{"v": "A.1 b"}, did("navigate", `{"url":"https://shop.test/find/A.1%20b?q=A.1+b&page=1"}`),
		fill("Code", "setText", `"value":"A.1 b"`), submit("Order", `{"kind":"regex","value":"^<A\\.1 b>$"}`))
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		value := "x" + rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune(`{}v|&#?/%+.*"\ `)))).Draw(t, "value")
		plan, err := r.Plan(inputs{"v": value})
		if err != nil {
			if !strings.Contains(value, "/..") {
				t.Fatal(err)
			}
			return
		}
		var steps struct {
			wire.Navigate
			Value         wire.ControlAction
			ExpectedState wire.Wait
		}
		for _, step := range plan {
			_ = json.Unmarshal([]byte(asJSON(step.Call.Input)), &steps)
		}
		address, err := url.Parse(steps.URL)
		matches, _ := steps.ExpectedState.Condition.Matcher.Compile()
		if err != nil || address.Path != "/find/"+value || address.Query().Get("q") != value || len(address.Query()) != 2 ||
			*steps.Value.Value != value || !matches("<"+value+">") || matches("<x"+value+">") {
			t.Fatalf("the steps are %s", asJSON(steps))
		}
	})
}

func TestAnEditCountsAtOnceAndASlipIsNamed(t *testing.T) {
	store := NewStore(config.Home(t.TempDir()))
	r, err := save(nil, open, fill("Name", "setText", `"value":"Ada"`), order)
	if r.Name, r.Agent = "order", "local"; err != nil || store.Save(r) != nil {
		t.Fatal(err)
	}
	source, _ := os.ReadFile(store.File(r.Key()))
	for _, tc := range [][3]string{
		{`"Order"`, `"Buy it"`, "Press “Buy it”"},
		{"{{name}}", "{{alias}}", "step 2 (intent_fill): {{alias}} is not one of the inputs"},
		{`"version": 1`, `"version": 2, "later": 1`, "format version is 2"},
		{`"inputs"`, `inputs`, "line 6"},
		{"intent_fill", "session_close", "step 2"},
	} {
		if err := os.WriteFile(store.File(r.Key()), []byte(strings.Replace(string(source), tc[0], tc[1], 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := asJSON(store.Describe(r.Key())); !strings.Contains(got, tc[2]) {
			t.Errorf("after the edit %s the routine is %s", tc[1], got)
		}
	}
}
