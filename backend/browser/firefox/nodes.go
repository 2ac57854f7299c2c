package firefox

import (
	"context"
	"encoding/json"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

func (p *page) FrameOwner(ctx context.Context, id driver.FrameID) (int, error) {
	described, attached := p.Frame(id)
	if !attached {
		return 0, driver.ErrStale
	}
	var found struct{ Nodes []value }
	locator := object{"type": "context", "value": object{"context": id}}
	if err := p.call(ctx, described.Parent, "browsingContext.locateNodes", object{"locator": locator}, &found); err != nil {
		return 0, err
	}
	if len(found.Nodes) == 0 {
		return 0, driver.ErrStale
	}
	result, err := p.invoke(ctx, described.Parent, tab.AdoptFunction, found.Nodes[0].reference())
	if err != nil {
		return 0, err
	}
	var ref int
	err = json.Unmarshal(result.Value, &ref)
	return ref, err
}

func (p *page) SetFiles(ctx context.Context, id driver.FrameID, ref int, paths []string) error {
	paths, err := p.browser.options.Reachable(ctx, paths)
	if err != nil {
		return err
	}
	input, err := p.invoke(ctx, id, tab.ElementFunction, number(float64(ref)))
	if err != nil {
		return err
	}
	if input.SharedID == "" {
		return driver.ErrStale
	}
	return p.call(ctx, id, "input.setFiles", object{"element": input.reference(), "files": append([]string{}, paths...)}, nil)
}

// hostsFunction lists the elements that could hold a closed root, under the
// given roots or else the document. Only BiDi can tell which do, and each costs
// it time, so a large page offers just its custom and its empty elements.
const hostsFunction = `(...roots) => {
	if (!roots.length) roots.push(document);
	const hosts = [];
	for (const root of roots) {
		for (const element of root.querySelectorAll("*")) {
			if (element.shadowRoot) roots.push(element.shadowRoot);
			else if (/-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/.test(element.localName)) hosts.push(element);
		}
	}
	return hosts.length <= 2000 ? hosts : hosts.filter(host => host.localName.includes("-") || !host.firstChild);
}`

func (p *page) RevealClosedRoots(ctx context.Context, id driver.FrameID) (int, error) {
	var all []any
	for roots := []any(nil); ; all = append(all, roots...) {
		var err error
		if roots, err = p.closedRootsUnder(ctx, id, roots); err != nil {
			return 0, err
		}
		if len(roots) == 0 {
			break
		}
	}
	if len(all) == 0 {
		return 0, nil
	}
	_, err := p.invoke(ctx, id, tab.RootsFunction, all...)
	return len(all), err
}

func (p *page) closedRootsUnder(ctx context.Context, id driver.FrameID, roots []any) ([]any, error) {
	result, err := p.invoke(ctx, id, hostsFunction, roots...)
	if err != nil {
		return nil, err
	}
	var hosts []struct {
		Value struct{ ShadowRoot *value }
	}
	if err := json.Unmarshal(result.Value, &hosts); err != nil {
		return nil, err
	}
	var closed []any
	for _, host := range hosts {
		if root := host.Value.ShadowRoot; root != nil {
			closed = append(closed, root.reference())
		}
	}
	return closed, nil
}
