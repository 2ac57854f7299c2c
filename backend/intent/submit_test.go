package intent_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// ordering is a page whose button runs the script, in which send(query) posts.
func ordering(status, script string) string {
	return `<label>Coupon <input id=f value=MARTEN55></label> <button id=b>Order</button><p id=out role=status>` + status + `</p><script>
		const send = (query = "") => fetch("/send?" + query, {method: "POST"}); b.onclick = async () => {` + script + `}</script>`
}

func TestSubmitWithAnExpectedState(t *testing.T) {
	play(t, []scenario{{
		name:   "a redirect to the expected address",
		page:   `<form method=post action="/send?to=/thanks"><button>Order</button></form>`,
		others: map[string]string{"/thanks": `Thanks`},
		steps:  []step{submit("Order", within(ample, at("/thanks")))},
		posts:  1,
	}, {
		name:  "a confirmation that is gone again in a moment",
		page:  ordering("", `await send(); out.textContent = "Placed"; setTimeout(() => out.textContent = "", 900)`),
		steps: []step{submit("Order", within(ample, says("Placed")))},
		posts: 1,
	}, {
		name:  "text that was there before proves nothing",
		page:  ordering("Placed", `await send()`),
		steps: []step{submit("Order", within(little, says("Placed"))).fails(unsettled).showing("already held")},
		posts: 1,
	}, {
		name:  "the same text written again does",
		page:  ordering("Placed", `await send(); out.textContent = "Placed"`),
		steps: []step{submit("Order", within(ample, says("Placed")))},
		posts: 1,
	}, {
		name:  "but not when the whole view was only drawn again",
		page:  `<div id=app></div><script>(draw = () => app.innerHTML = "<p>Saved items</p><button onclick=draw()>Save</button>")()</script>`,
		steps: []step{submit("Save", within(little, says("Saved"))).fails(unsettled).showing("already held")},
	}, {
		name:  "an address that matched before proves nothing",
		page:  ordering("", ``),
		steps: []step{submit("Order", within(little, at("127.0.0.1"))).fails(unsettled)},
	}, {
		name:  "the browser's own validation",
		page:  `<form method=post action=/send><label>Email <input type=email value=MARTEN55></label><button>Order</button></form>`,
		steps: []step{submit("Order", within(ample, says("Received"))).fails(wire.VerificationFailed).showing("validationRejected", "typeMismatch", `"Email"`).hiding("MARTEN55")},
	}, {
		name:   "a form that comes back marked",
		page:   `<form method=post action=/again><button>Order</button></form>`,
		others: map[string]string{"/again": `<form><label>Coupon <input aria-invalid=true aria-describedby=why></label><p id=why>Expired</p><button>Order</button></form>`},
		steps:  []step{submit("Order", within(ample, at("/again"))).fails(wire.VerificationFailed).showing("Expired")},
	}, {
		name: "an unanswered confirm leaves it unsettled and hangs nothing",
		page: ordering("", `if (confirm("Sure?")) { await send(); out.textContent = "Placed" }`),
		steps: []step{
			submit("Order", within(ample, says("Placed"))).fails(unsettled).showing("dialogOpen", "Sure?"),
			call("inspect", `{}`).fails(wire.DialogOpen),
			call("dialog", `{"action":"accept"}`).showing(`"accepted"`),
			waitFor(ample, says("Placed")),
		},
		posts: 1,
	}, {
		name: "a form that has lost a fill is not sent, unless the caller insists",
		page: ordering("", `await send(); out.textContent = "Placed"`) + `<label><input type=checkbox onchange="f.value = 'MARTEN55'"> Gift</label>`,
		steps: []step{
			fill("coupon", text("OTTER10")), fill("gift", checked(true)),
			submit("Order", within(ample, says("Placed"))).fails(wire.VerificationFailed).showing("Coupon", "nothing was clicked"),
			submit("Order", within(ample, says("Placed"))),
		},
		posts: 1,
	}, {
		name: "a press that would land on something else is swallowed",
		page: `<button onmousemove="trap.hidden = false">Order</button>
			<button id=trap hidden style="position:fixed;inset:0;width:100%;height:100%" onclick="sprung = true">Upgrade</button><script>sprung = false</script>`,
		steps: []step{submit("Order", within(little, says("Placed"))).impatient().fails(wire.ObstructionSuspected).showing("Upgrade")},
		truth: `!sprung`,
	}})
}

func TestSubmitUntilTheNetworkIsQuiet(t *testing.T) {
	play(t, []scenario{{
		name:  "an accepted request settles, with the page's text and no value",
		page:  ordering("", `await send("ms=300"); out.textContent = "Placed"`),
		steps: []step{submit("Order", within(ample, quiet)).showing(`"settled"`, "inspection", "Placed").hiding("MARTEN55")},
		posts: 1,
	}, {
		name: "what others wrote in a feed is no error",
		page: ordering("", `await send(); document.body.insertAdjacentHTML("beforeend", ["Tide times", "Length is not saved", "New berth"].map((title) =>
			"<div class=entry><a href=/ada>ada</a><div>" + title + "</div></div>").join(""))`),
		steps: []step{submit("Order", within(ample, quiet))},
		posts: 1,
	}, {
		name:  "no effect at all",
		page:  ordering("", ``),
		steps: []step{submit("Order", within(little, quiet)).fails(unsettled)},
	}, {
		name:  "a change of the page alone settles",
		page:  ordering("", `out.textContent = "Placed"`),
		steps: []step{submit("Order", within(ample, quiet)).showing(`"settled"`, "sent no request")},
	}, {
		name:  "a marked field",
		page:  ordering("", `await send(); f.ariaInvalid = true`),
		steps: []step{submit("Order", within(ample, quiet)).fails(wire.VerificationFailed).showing(`"controlId":"f"`, "ariaInvalid").hiding("MARTEN55")},
		posts: 1,
	}})
}

func TestTheHostHearsOfEveryActivationFirst(t *testing.T) {
	browsertest.Any(t, func(t *testing.T, engine driver.Browser) {
		page := newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true}))
		v := visit(t, page, scenario{page: `<form method=post action=/send><label>Note <input></label><button><span id=word>Order</span></button></form>`})
		v.host.refusal = wire.Fail(wire.ReconciliationRequired, "an earlier submit is unsettled").WithRepair("settle it")

		v.run(fill("note", text("ring twice")))
		for _, s := range []step{
			submit("Order", within(little, quiet)),
			call("click", `{"selector":"#word"}`),
			call("press_key", `{"key":"Enter"}`),
			call("press_key", `{"key":"Space","target":{"role":"button"}}`),
		} {
			v.run(s.fails(wire.ReconciliationRequired))
		}

		order := submits.Activation{Values: []string{"ring twice"}}
		order.URL, order.Target = v.site.URL+"/", wire.Target{Role: "button", AccessibleName: "Order"}
		boundary := order
		boundary.Boundary = true
		if diff := cmp.Diff([]submits.Activation{boundary, order, order, order}, v.host.activations); diff != "" {
			t.Errorf("activations (-want +got):\n%s", diff)
		}

		formless := visit(t, page, scenario{page: `<div><input id=f><button>Order</button><button>Cancel</button></div>`})
		formless.run(call("press_key", `{"key":"Enter","selector":"#f"}`))
		if heard := formless.host.activations; len(heard) != 1 || len(heard[0].Aliases) != 1 || heard[0].Target.AccessibleName != "Order" {
			t.Errorf("Enter with no default button announced %v, want both buttons", heard)
		}
		if posts := v.site.postCount(); posts != 0 {
			t.Errorf("the server got %d posts after refusals", posts)
		}
	})
}
