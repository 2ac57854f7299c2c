package grid

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"bobby/backend/secret"
	"bobby/backend/wire"
)

// maxReplyBytes is above a download of maxFileBytes, in base64.
const maxReplyBytes = 2 * maxFileBytes

// A redirect is not followed: it would take the login, or a file, somewhere that the owner did not name.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// client speaks WebDriver's JSON to one Grid.
type client struct {
	address *url.URL
	// loginKey names the keyring's "user:password", which is read once the Grid asks for it.
	loginKey string
	login    atomic.Pointer[url.Userinfo]
}

// refusal is an error that the Grid answered with.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

// urlOf is the address of a path on the Grid, with its login.
func (c *client) urlOf(path string) *url.URL {
	address := c.address.JoinPath(path)
	address.User = c.login.Load()
	return address
}

// call makes a request, and decodes the value of its reply into out.
func (c *client) call(ctx context.Context, method, path string, in, out any) error {
	err := c.callOnce(ctx, method, path, in, out)
	if !asksForLogin(err) {
		return err
	}
	stored, err := secret.Key(ctx, c.loginKey)
	if err != nil {
		return c.loginFailure("asks for a login, but " + err.Error())
	}
	user, password, _ := strings.Cut(stored, ":")
	c.login.Store(url.UserPassword(user, password))
	if err = c.callOnce(ctx, method, path, in, out); asksForLogin(err) {
		return c.loginFailure("turned down the login in " + c.loginKey)
	}
	return err
}

func asksForLogin(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.status == http.StatusUnauthorized
}

func (c *client) loginFailure(problem string) error {
	return wire.Fail(wire.BrowserLaunchFailed, "the Grid at %s %s", c.address.Host, problem).
		WithRepair("the owner stores it, as user:password, with `bobby secret set %s`", c.loginKey)
}

func (c *client) callOnce(ctx context.Context, method, path string, in, out any) error {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.urlOf(path).String(), &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8") // the Grid insists on the charset
	request.Close = true                                                  // requests are rare, and a hub may have restarted since the last
	response, err := httpClient.Do(request)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without the address, which holds the user's name
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct{ Value json.RawMessage }
	if json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(&reply) != nil || reply.Value == nil {
		return &refusal{response.StatusCode, fmt.Sprintf("its answer (%s) is not a Selenium Grid's", response.Status)}
	}
	if response.StatusCode != http.StatusOK {
		var fault struct{ Message string }
		_ = json.Unmarshal(reply.Value, &fault) // the status will do
		cause, _, _ := strings.Cut(fault.Message, "\nHost info:")
		cause, _, _ = strings.Cut(cause, "\nBuild info:")
		return &refusal{response.StatusCode, fmt.Sprintf("%.400s", cmp.Or(strings.Join(strings.Fields(cause), " "), response.Status))}
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, out)
}

// failure says that no session can be had, and why.
func (c *client) failure(err error) error {
	if wire.HasCode(err, wire.BrowserLaunchFailed) {
		return err
	}
	return wire.Fail(wire.BrowserLaunchFailed, "the Grid at %s gave no browser: %v", c.address.Host, err).
		WithRepair("ask the owner to check that Grid, or to pair the profile again with its current address")
}
