package command

import (
	"context"

	"bobby/backend/runtime/policy"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// host is the intent.Host of one command.
type host struct{ c *Command }

func (h host) BeforeActivation(_ context.Context, activation submits.Activation) error {
	return h.c.beforeActivation(activation)
}

func (h host) CheckURL(address string) error { return h.c.Runtime.CheckURL(address) }

func (h host) UploadPath(path string) (string, error) {
	if err := h.c.Principal.Require(wire.CapFileUpload); err != nil {
		return "", err
	}
	return policy.UploadPath(h.c.Runtime.Home(), h.c.Runtime.Config().Browser.UploadRoots, path)
}

func (h host) Secret(ctx context.Context, name, origin string) (string, error) {
	value, err := h.c.Runtime.Vault().Typeable(ctx, name, origin)
	if err != nil {
		return "", wire.FailureOf(err)
	}
	if err := h.c.Session.AdmitSecret(value); err != nil {
		return "", err
	}
	return value, nil
}

func (h host) Conceal(value string) { h.c.Session.Conceal(value) }

func (h host) Scrub(text string) string { return h.c.Session.ForReply(text) }

func (h host) SaveArtifact(mediaType string, data []byte) (string, error) {
	id, err := h.c.Runtime.Artifacts.Save(h.c.Principal.Name, site.Key(h.c.Page.URL()), mediaType, data)
	if err != nil {
		return "", wire.Fail(wire.ResourceExhausted, "cannot keep the artifact: %v", err).WithRepair("ask the owner to free some disk space")
	}
	return id, nil
}

func (h host) MayDownload() bool { return h.c.Principal.Can(wire.CapFileDownload) }
