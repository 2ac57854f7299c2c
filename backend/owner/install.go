package owner

import (
	"context"

	"bobby/backend/hosts"
	"bobby/backend/wire"
)

// HostList serves wire.OpHostList.
func (o *Owner) HostList(context.Context, wire.None) (wire.HostList, error) {
	installer, err := o.installer()
	if err != nil {
		return wire.HostList{}, err
	}
	return installer.List()
}

// Install serves wire.OpInstall.
func (o *Owner) Install(_ context.Context, in wire.Install) (wire.HostChange, error) {
	installer, err := o.installer()
	if err != nil {
		return wire.HostChange{}, err
	}
	defer o.rt.Touch()
	return installer.Install(in)
}

func (o *Owner) installer() (*hosts.Installer, error) {
	return hosts.New(o.rt.Home(), o.rt.ConfigFile().Path())
}
