package vision

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"unicode"

	"bobby/backend/config"
)

// IsLoopback reports whether a host name stands for this machine, without a look-up.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// A redirect would carry the picture to a server that the owner never chose.
var httpClient = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Server is somewhere to post JSON.
type Server struct {
	// Title is what messages call it, such as "the vision endpoint".
	Title  string
	URL    string
	Bearer string
}

// Response is a bounded HTTP answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Post sends body as JSON. It follows no redirect and reads a bounded answer.
func (s Server) Post(ctx context.Context, body any) (Response, error) {
	if err := config.CheckEndpoint(s.URL); err != nil {
		return Response{}, Lost("the address of %s %v", s.Title, err)
	}
	payload, err := json.Marshal(body)
	if err != nil {
		return Response{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL, bytes.NewReader(payload))
	if err != nil {
		return Response{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if s.Bearer != "" {
		request.Header.Set("Authorization", "Bearer "+s.Bearer)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return Response{}, s.lost(ctx, request.URL.Host, err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, MaxReplyBytes+1))
	if err != nil {
		return Response{}, s.lost(ctx, request.URL.Host, err)
	}
	if len(data) > MaxReplyBytes {
		return Response{}, BadAnswer("the answer of %s is over %d KiB", s.Title, MaxReplyBytes>>10)
	}
	return Response{Status: response.StatusCode, Header: response.Header, Body: data}, nil
}

func (s Server) lost(ctx context.Context, host string, err error) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return TooSlow(s.Title)
	}
	// The wrappers repeat the whole URL, whose query may hold a key.
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if wrapped, ok := errors.AsType[*net.OpError](err); ok {
		err = wrapped.Err
	}
	return Lost("%s at %s can't be reached: %s", s.Title, host, s.excerpt(err.Error()))
}

// Refusal is the error for a response whose status is not 200.
func (s Server) Refusal(response Response) error {
	switch status := response.Status; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// The body is left out: providers quote part of the key in it.
		return Lost("%s refused bobby's key (HTTP %d)", s.Title, status).
			WithRepair("ask the owner to store the right key; `bobby vision status` names it")
	case status >= 300 && status < 400:
		return Lost("%s answered with a redirect, which bobby never follows", s.Title).
			WithRepair("ask the owner to configure the final address")
	case status == http.StatusUnprocessableEntity:
		return BadAnswer("%s had no usable answer%s", s.Title, s.reason(response.Body))
	default:
		return Lost("%s answered HTTP %d%s", s.Title, status, s.reason(response.Body))
	}
}

// reason is the server's own explanation, from {"error": "…"} or {"error": {"message": "…"}}.
func (s Server) reason(body []byte) string {
	var flat struct{ Error string }
	var nested struct{ Error struct{ Message string } }
	if json.Unmarshal(body, &flat) != nil && json.Unmarshal(body, &nested) == nil {
		flat.Error = nested.Error.Message
	}
	if flat.Error == "" {
		return ""
	}
	return ": " + s.excerpt(flat.Error)
}

func (s Server) excerpt(text string) string {
	if s.Bearer != "" {
		text = strings.ReplaceAll(text, s.Bearer, "[key]")
	}
	return Excerpt(text)
}

// Excerpt makes another program's words fit for a message: short, on one line.
func Excerpt(text string) string {
	const limit = 240
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	line := strings.Join(words, " ")
	if len(line) > limit {
		return Clip(line, limit) + "…"
	}
	return line
}

// Clip cuts text to at most limit bytes, between characters.
func Clip(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
