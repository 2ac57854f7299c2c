package intent_test

import (
	"testing"

	"bobby/backend/wire"
)

// A form's fields hide the form's own members of the same name, and a named form
// or image hides the document's. This page has a field for every member that there is.
const clobbered = `<main><h1>Sign up</h1><form id=signup method=post action=/send>
	<label>Full name <input name=parentNode></label>
	<label>City <input name=getAttribute required></label>
	<label>Plan <select name=children><option>Basic<option>Team</select></label>
	<label><input type=checkbox name=hidden> Newsletter</label>
	<button name=submit>Create account</button>
	</form></main><script>{
		const form = document.forms[0], body = document.body, create = document.createElement.bind(document);
		const namesOf = (object) => { const names = []; for (const name in object) names.push(name); return names; };
		const fields = namesOf(create("form")).filter((name) => !form.elements[name]).map((name) => Object.assign(create("input"), {type: "hidden", name}));
		const images = namesOf(document).map((name) => Object.assign(create("img"), {name, hidden: true}));
		form.append(...fields);
		body.append(...images);
	}</script>`

func TestAFieldMayHaveAnyName(t *testing.T) {
	play(t, []scenario{{
		name: "the page is read, filled and submitted",
		page: clobbered,
		steps: []step{
			call("workflow_observe", `{}`).showing("Full name", "Create account"),
			call("a11y_snapshot", `{}`).showing("City"),
			call("form_snapshot", `{}`).showing("Newsletter"),
			call("inspect", `{}`).showing("Sign up"),
			call("screenshot", `{}`),
			submit("create the account", within(ample, at("/send"))).fails(wire.VerificationFailed).showing("City", "valueMissing"),
			form("your full name", text("Ada"), "city", text("Leeds"), "plan", one("Team"), "newsletter", checked(true)),
			submit("create the account", within(ample, at("/send"))),
		},
		posts: 1,
	}})
}
