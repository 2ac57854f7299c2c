package vision

import (
	"context"
	"encoding/json"
	"net/http"
)

// Endpoint is the direct backend: any server that speaks bobby's JSON.
type Endpoint struct {
	URL   string
	Token string
}

// Propose implements Backend.
func (e Endpoint) Propose(ctx context.Context, request Request) (Proposal, error) {
	reply, err := e.post(ctx, request)
	if err != nil {
		return Proposal{}, err
	}
	return DecodeProposal(reply, request)
}

// Extract implements Backend.
func (e Endpoint) Extract(ctx context.Context, extraction Extraction) (json.RawMessage, error) {
	reply, err := e.post(ctx, extraction)
	if err != nil {
		return nil, err
	}
	return DecodeExtracted(reply)
}

func (e Endpoint) post(ctx context.Context, body any) ([]byte, error) {
	server := Server{Title: "the vision endpoint", URL: e.URL, Bearer: e.Token}
	response, err := server.Post(ctx, body)
	if err != nil {
		return nil, err
	}
	if response.Status != http.StatusOK {
		return nil, server.Refusal(response)
	}
	return response.Body, nil
}
