package hosts

import (
	"bytes"

	"bobby/backend/wire"
)

// Install adds or removes bobby's entry. A file that it must leave alone is
// not an error: the change then holds the Problem and the Snippet to paste.
func (i *Installer) Install(in wire.Install) (wire.HostChange, error) {
	h, err := i.host(in.Host)
	if err != nil {
		return wire.HostChange{}, err
	}
	launch := i.launch
	launch.agent = string(in.Agent)
	change := wire.HostChange{Host: h.id, Title: h.title, Path: h.file}
	if change.Snippet, err = launch.snippet(h); err != nil {
		return change, err
	}
	if fault := editConfig(h, launch, in, &change); fault != nil {
		change.Problem = fault.Error()
	} else if h.skills {
		change.Skill, err = syncSkill(h, in)
		change.Changed = change.Changed || change.Skill != ""
	}
	return change, err
}

func editConfig(h host, launch launch, in wire.Install, change *wire.HostChange) error {
	file, err := readConfig(h)
	if err != nil {
		return err
	}
	body := file.body
	switch {
	case !in.Remove:
		body, err = launch.addTo(h, body, file.entry)
	case file.entry != nil:
		body, err = h.format.remove(body, []string{h.servers, serverName})
	}
	if err != nil || bytes.Equal(body, file.body) {
		return err
	}
	if err = file.checkEdit(h, body); err == nil && !in.DryRun {
		change.Backup, err = file.replace(body)
	}
	change.Changed = err == nil
	return err
}
