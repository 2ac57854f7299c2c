package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

func attach(ctx context.Context, options driver.Options) (driver.Browser, error) {
	address, err := socketAddress(ctx, options.AttachURL)
	if err != nil {
		return nil, program.AttachFailure(err)
	}
	transport, err := rpc.Dial(ctx, address)
	if err != nil {
		return nil, program.AttachFailure(err)
	}
	b := newBrowser(transport, options, nil, "")
	if err := b.handshake(ctx); err != nil {
		b.conn.Close()
		return nil, program.AttachFailure(err)
	}
	return b, nil
}

// socketAddress asks an http address for its WebSocket, whose path changes with every start.
func socketAddress(ctx context.Context, address string) (string, error) {
	base, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(base.Scheme, "http") {
		return address, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base.JoinPath("json/version").String(), http.NoBody)
	if err != nil {
		return "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version) != nil || version.Socket == "" {
		return "", errors.New("the address is not a DevTools endpoint")
	}
	return version.Socket, nil
}
