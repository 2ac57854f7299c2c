package verify

import "testing"

func TestIsSignIn(t *testing.T) {
	for _, tc := range []struct {
		name, path string
		page       Credentials
		want       bool
	}{
		{"a plain form", "/", Credentials{Password: true, UserName: true, Button: "Log in"}, true},
		{"in a language that is not listed", "/", Credentials{Heading: "Kirjaudu", Password: true, UserName: true}, true},
		{"beside a form to register", "/accounts/login/", Credentials{Password: true, UserName: true, OtherFields: 3}, true},
		{"the name first", "/u", Credentials{Heading: "Iniciar sesión", UserName: true}, true},
		{"only providers' buttons", "/users/sign_in", Credentials{Heading: "Sign in to Shop"}, true},
		{"a sign-up", "/", Credentials{Heading: "Create your account", Password: true, UserName: true}, false},
		{"a form in the header of a checkout", "/pay", Credentials{Password: true, UserName: true, Button: "Log in", OtherFields: 6}, false},
		{"a code box after the password", "/login/code", Credentials{Heading: "Sign in", OtherFields: 1}, false},
		{"a blog", "/blog/in-design", Credentials{Heading: "Design in the catalog in 2020", UserName: true}, false},
	} {
		if got := IsSignIn("https://shop.example"+tc.path, tc.page); got != tc.want {
			t.Errorf("%s: IsSignIn = %v, want %v", tc.name, got, tc.want)
		}
	}
}
