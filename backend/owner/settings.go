package owner

import (
	"context"
	"errors"

	"bobby/backend/config"
	"bobby/backend/profile"
	"bobby/backend/wire"
)

// Settings serves wire.OpSettings.
func (o *Owner) Settings(context.Context, wire.None) (wire.Settings, error) {
	c := o.rt.Config()
	list := func(items []string) []string { return append([]string{}, items...) }
	return wire.Settings{
		ConfigPath: o.rt.ConfigFile().Path(), UploadsDir: o.rt.Home().UploadsDir(),
		Port: c.Server.Port, Headless: c.Browser.Headless, Profile: c.Browser.Profile, TTLDays: c.Context.TTLDays, HistoryDays: c.Owner.HistoryDays,
		ApproveSites: list(c.Owner.ApproveSites),
		AllowSites:   list(c.Browser.AllowSites), DenySites: list(c.Browser.DenySites), UploadRoots: list(c.Browser.UploadRoots),
	}, nil
}

// SettingsSave serves wire.OpSettingsSave.
func (o *Owner) SettingsSave(ctx context.Context, change wire.SettingsChange) (wire.Settings, error) {
	if change.Profile != nil && *change.Profile != profile.UnpairedFirefox {
		if _, err := o.rt.Profiles().MemoryOf(*change.Profile); err != nil {
			return wire.Settings{}, err
		}
	}
	if change.Port != nil {
		if err := o.rt.CheckPort(*change.Port); err != nil {
			return wire.Settings{}, err
		}
	}
	err := o.rt.ConfigFile().Edit(func(c *config.Config) {
		assign(&c.Server.Port, change.Port)
		assign(&c.Browser.Headless, change.Headless)
		assign(&c.Browser.Profile, change.Profile)
		assign(&c.Browser.AllowSites, change.AllowSites)
		assign(&c.Browser.DenySites, change.DenySites)
		assign(&c.Owner.ApproveSites, change.ApproveSites)
		assign(&c.Browser.UploadRoots, change.UploadRoots)
		assign(&c.Context.TTLDays, change.TTLDays)
		assign(&c.Owner.HistoryDays, change.HistoryDays)
	})
	if fault, ok := errors.AsType[*config.Error](err); ok {
		err = wire.Fail(wire.InvalidRequest, "%v", fault).WithRepair("nothing was saved; mend that and save again")
	}
	if err == nil && change.HistoryDays != nil {
		err = o.rt.History().Tidy()
	}
	if err != nil {
		return wire.Settings{}, err
	}
	o.rt.Touch()
	return o.Settings(ctx, wire.None{})
}

func assign[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}

// SecretList serves wire.OpSecretList.
func (o *Owner) SecretList(context.Context, wire.None) (wire.SecretList, error) {
	secrets, err := o.rt.Vault().List()
	return wire.SecretList{Secrets: secrets}, err
}

// SecretSet serves wire.OpSecretSet.
func (o *Owner) SecretSet(ctx context.Context, request wire.SecretSet) (wire.Secret, error) {
	defer o.rt.Touch()
	return o.rt.Vault().Store(ctx, request)
}

// SecretRemove serves wire.OpSecretRemove.
func (o *Owner) SecretRemove(ctx context.Context, request wire.Secret) (wire.Secret, error) {
	defer o.rt.Touch()
	return o.rt.Vault().Remove(ctx, request)
}
