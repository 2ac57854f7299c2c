package tools

import (
	"cmp"
	"context"

	"bobby/backend/runtime/command"
	"bobby/backend/wire"
)

func listSecrets(c *command.Command) wire.Outcome {
	secrets, err := c.Runtime.Vault().ForSites()
	if err != nil {
		return command.Failed(err)
	}
	return command.Completed(wire.SecretList{Secrets: secrets})
}

const defaultEventLimit = 100

func readEvents(ctx context.Context, c *command.Command, input *wire.EventsRead) wire.Outcome {
	var events wire.Events
	c.Runtime.WaitUntil(ctx, input.WaitMs, func(uint64) bool {
		events = c.Runtime.Events.Read(c.Principal.Name, input.After, cmp.Or(input.Limit, defaultEventLimit))
		return events.Gap || len(events.Events) > 0
	})
	return command.Completed(events)
}

func runtimeInfo(c *command.Command) wire.Outcome {
	info := wire.RuntimeInfo{
		Version: c.Runtime.Options.Version, Principal: c.Principal.Name, Capabilities: []string{},
		Vision: c.Runtime.Switches().Vision, Sessions: len(c.Runtime.SessionsOf(c.Principal.Name)), Limits: c.Runtime.Limits.Published(),
	}
	for _, capability := range c.Principal.Capabilities {
		info.Capabilities = append(info.Capabilities, string(capability))
	}
	if warning := c.Runtime.Submits().Warning(); warning != "" {
		info.Warnings = append(info.Warnings, warning)
	}
	return command.Completed(info)
}
