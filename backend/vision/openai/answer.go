package openai

import (
	"encoding/json"

	"bobby/backend/vision"
	"bobby/backend/vision/model"
)

type completion struct {
	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content content `json:"content"`
			Refusal string  `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
}

// content is a message's text, which some servers send as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, part := range parts {
		*c += content(part.Text)
	}
	return nil
}

// answerOf returns the JSON object in a chat completion.
func answerOf(body []byte) (json.RawMessage, error) {
	var reply completion
	if err := json.Unmarshal(body, &reply); err != nil || len(reply.Choices) == 0 {
		return nil, vision.Lost("the model's server did not answer with a chat completion").
			WithRepair("ask the owner to check base_url, which mostly ends in /v1")
	}
	choice := reply.Choices[0]
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == "content_filter":
		return nil, vision.BadAnswer("the model refused to answer")
	case choice.FinishReason == "length":
		return nil, vision.BadAnswer("the model's answer was cut short")
	}
	return model.ObjectIn(string(choice.Message.Content))
}
