// Package openai chats with OpenAI-compatible servers: OpenAI, Ollama,
// LM Studio, llama.cpp and the like.
//
// It asks for structured output and does without where a server has none, waits
// out a rate limit when there is time, and never puts the key in an error.
package openai

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"bobby/backend/vision"
	"bobby/backend/vision/model"
)

const (
	maxRateLimitWaits = 2
	defaultRetryAfter = time.Second
	maxRetryAfter     = time.Minute
)

// format is how firmly a server is asked for JSON.
type format int32

const (
	bySchema format = iota
	asJSON
	byPromptAlone
)

// Client is a model.Chat for one model on one server. It is safe for concurrent use.
type Client struct {
	BaseURL string
	Model   string
	// Key is asked on every call, so that a new key needs no restart. It is nil
	// for a server that needs none.
	Key func(ctx context.Context) (string, error)

	// firmest is the first format that the server is not known to reject.
	firmest atomic.Int32
}

// Ask implements model.Chat.
func (c *Client) Ask(ctx context.Context, prompt model.Prompt) (json.RawMessage, error) {
	server := vision.Server{Title: "the model's server", URL: strings.TrimRight(c.BaseURL, "/") + "/chat/completions"}
	if c.Key != nil {
		var err error
		if server.Bearer, err = c.Key(ctx); err != nil {
			return nil, err
		}
	}
	asked := format(c.firmest.Load())
	if prompt.Schema == nil {
		asked = max(asked, asJSON)
	}
	for ; ; asked++ {
		response, err := postPatiently(ctx, server, c.completionRequest(prompt, asked))
		switch {
		case err != nil:
			return nil, err
		case response.Status == http.StatusOK:
			// A question about text carries the caller's schema, which says nothing of the server.
			if prompt.PNG != nil {
				c.firmest.Store(int32(asked))
			}
			return answerOf(response.Body)
		case asked == byPromptAlone || !mayRejectFormat(response.Status):
			return nil, server.Refusal(response)
		}
	}
}

// mayRejectFormat covers the statuses with which servers reject a response_format.
func mayRejectFormat(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusUnprocessableEntity ||
		status == http.StatusInternalServerError || status == http.StatusNotImplemented
}

type object = map[string]any

// completionRequest sets no temperature or token limit: newer models reject them.
func (c *Client) completionRequest(prompt model.Prompt, asked format) object {
	var content any = prompt.Text
	if prompt.PNG != nil {
		picture := "data:image/png;base64," + base64.StdEncoding.EncodeToString(prompt.PNG)
		content = []object{{"type": "image_url", "image_url": object{"url": picture}}, {"type": "text", "text": prompt.Text}}
	}
	request := object{"model": c.Model, "messages": []object{{"role": "user", "content": content}}}
	switch asked {
	case bySchema:
		request["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "answer", "schema": prompt.Schema}}
	case asJSON:
		request["response_format"] = object{"type": "json_object"}
	case byPromptAlone:
	}
	return request
}

// postPatiently waits out a 429, unless the wait would outlast the deadline.
func postPatiently(ctx context.Context, server vision.Server, body object) (vision.Response, error) {
	for waits := 0; ; waits++ {
		response, err := server.Post(ctx, body)
		if err != nil || response.Status != http.StatusTooManyRequests || waits == maxRateLimitWaits {
			return response, err
		}
		wait := retryAfter(response.Header.Get("Retry-After"))
		if deadline, ok := ctx.Deadline(); wait > maxRetryAfter || ok && wait >= time.Until(deadline) {
			return response, vision.Lost("%s is rate limited for %s", server.Title, wait.Round(time.Second)).
				WithRepair("call again after that")
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return response, vision.TooSlow(server.Title)
		}
	}
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if when, err := http.ParseTime(header); err == nil {
		return time.Until(when)
	}
	return defaultRetryAfter
}
