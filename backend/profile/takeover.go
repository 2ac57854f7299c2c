package profile

import (
	"context"
	"os"
	"slices"

	"bobby/backend/browser/firefox"
	"bobby/backend/wire"
)

// Show opens a paired profile for its owner to sign in, and returns once the
// browser is up. Agents cannot use the profile until the owner quits that
// browser, when closed is called.
func (p *Pool) Show(ctx context.Context, id string, closed func()) error {
	p.editing.Lock()
	defer p.editing.Unlock()
	pairing, err := p.paired(id)
	if err != nil {
		return err
	}
	switch state := p.describe(pairing); {
	case state.Open:
		return nil
	case pairing.onGrid():
		return refuse("%q is a Grid, which starts a new browser for each session", id).WithRepair("have the agent sign in with a stored secret")
	case pairing.attached():
		return refuse("%q is a browser that runs by itself", id).WithRepair("sign in from that browser's own window")
	case state.Sessions > 0:
		return refuse("agents are using %q now", id).WithRepair("wait for them, or end their sessions in bobby's window or with `bobby stop`")
	}
	giveBack, err := p.takeOver(ctx, id)
	if err != nil {
		return err
	}
	var quit <-chan struct{}
	if err = p.checkDir(pairing); err == nil {
		err = p.markShown(&pairing)
	}
	if err == nil {
		quit, err = engines[pairing.Engine].show(p.life, p.options(pairing))
	}
	if err != nil {
		giveBack()
		return err
	}
	p.work.Go(func() {
		<-quit
		if dir := p.dirOf(pairing); firefox.Altered(dir) {
			_ = firefox.Restore(context.WithoutCancel(ctx), dir) // tried again when the profile is next used
		}
		giveBack()
		closed()
	})
	return nil
}

// markShown has bobby keep, from now on, the sign-ins that a person's own profile would drop when it quits.
func (p *Pool) markShown(pairing *profile) error {
	pairings, err := p.registry.load()
	if i := indexOf(pairings, pairing.ID); i >= 0 && !pairing.Shown && !pairing.ownsDir() {
		pairing.Shown, pairings[i].Shown = true, true
		return p.registry.save(pairings)
	}
	return err
}

// Remove unpairs a profile, and returns it as it was. It ends the profile's
// leases, calls forget, puts back what bobby changed in a person's directory,
// and deletes one that bobby made. If a step fails, the pairing stays.
func (p *Pool) Remove(ctx context.Context, id string, forget func() error) (wire.Profile, error) {
	p.editing.Lock()
	defer p.editing.Unlock()
	pairing, err := p.paired(id)
	if err != nil {
		return wire.Profile{}, err
	}
	was := p.describe(pairing)
	if was.Open {
		return wire.Profile{}, stillOpen(pairing)
	}
	giveBack, err := p.takeOver(ctx, id)
	if err != nil {
		return wire.Profile{}, err
	}
	defer giveBack()
	if err := p.leave(ctx, pairing); err != nil {
		return wire.Profile{}, err
	}
	if err := forget(); err != nil {
		return wire.Profile{}, err
	}
	if was.OwnsDir = was.OwnsDir && exists(was.Dir, madeMark); was.OwnsDir {
		if err := os.RemoveAll(was.Dir); err != nil {
			return wire.Profile{}, err
		}
	}
	pairings, err := p.registry.load()
	if err != nil {
		return wire.Profile{}, err
	}
	return was, p.registry.save(slices.DeleteFunc(pairings, func(other profile) bool { return other.ID == id }))
}

// leave makes sure that a profile's directory may be deleted, or left to its person.
func (p *Pool) leave(ctx context.Context, pairing profile) error {
	dir := p.dirOf(pairing)
	if dir == "" {
		return nil
	}
	var err error
	if firefox.Altered(dir) {
		err = firefox.Restore(ctx, dir)
	}
	if (err != nil || pairing.ownsDir()) && engines[pairing.Engine].inUse(dir) {
		return stillOpen(pairing)
	}
	return err
}

func stillOpen(pairing profile) error {
	return refuse("the profile %q is still open in %s", pairing.ID, engines[pairing.Engine].title).WithRepair("quit that browser, then try again")
}

// takeOver keeps agents off a profile until giveBack, and waits for its browser to exit.
func (p *Pool) takeOver(ctx context.Context, id string) (giveBack func(), err error) {
	p.mu.Lock()
	p.taken[id] = true
	h := p.hosts[id]
	p.mu.Unlock()
	giveBack = func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.taken, id)
	}
	<-p.tidied
	if h == nil {
		return giveBack, nil
	}
	h.stop()
	select {
	case <-h.gone:
		return giveBack, nil
	case <-ctx.Done():
		giveBack()
		return nil, ctx.Err()
	}
}
