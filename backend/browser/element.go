package browser

import (
	"context"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// Element is an element of a frame, known to the page script by Ref.
type Element struct {
	Frame *Frame
	Ref   int
}

// Args returns the arguments of a method about this element: its ref, then
// names and values in turn.
func (e Element) Args(pairs ...any) Args {
	args := Args{"ref": e.Ref}
	for i := 0; i+1 < len(pairs); i += 2 {
		if name, ok := pairs[i].(string); ok {
			args[name] = pairs[i+1]
		}
	}
	return args
}

// Found are the candidates for a query, from every frame.
type Found struct {
	Candidates []resolve.Candidate
	frames     map[string]*Frame
}

// Element is where one of the candidates is.
func (f Found) Element(c resolve.Candidate) Element { return Element{f.frames[c.Frame], c.Ref} }

type collection struct {
	Candidates []resolve.Candidate
	Layout     *resolve.Part
	Matched    int
}

// Collect gathers the candidates that a query can use.
func (p *Page) Collect(ctx context.Context, query resolve.Query) (Found, error) {
	replies, err := p.collect(ctx, query)
	found := Found{frames: map[string]*Frame{}}
	var layouts []*resolve.Part
	for _, reply := range replies {
		layouts = append(layouts, reply.Value.Layout)
		found.frames[string(reply.Frame.ID)] = reply.Frame
		for _, candidate := range reply.Value.Candidates {
			found.Candidates = append(found.Candidates, reply.Frame.place(candidate))
		}
	}
	resolve.Link(found.Candidates, layouts...)
	if len(replies) > 1 {
		targets := make([]*wire.Target, len(found.Candidates))
		for i := range targets {
			targets[i] = &found.Candidates[i].Target
		}
		SeparateTwins(targets)
	}
	return found, err
}

func (p *Page) collect(ctx context.Context, query resolve.Query) ([]Reply[collection], error) {
	var err error
	if query.Hints, err = p.Pinned(query.Hints); err != nil {
		return nil, err
	}
	if query.Hints.Ordinal != nil {
		return p.collectNth(ctx, query)
	}
	scan := resolve.Scan(query)
	// Each frame that lacks the name would describe all its controls for nothing.
	if query.ExactName() != "" && query.Hints.Empty() && len(p.likelyShown()) > 0 {
		replies, err := AskShown[collection](ctx, p, "collectNamed", scan)
		if err != nil || holdOneNamed(replies) {
			return replies, err
		}
	}
	replies, _, err := AskWithin[collection](ctx, p, query.Hints.FramePath, "collect", scan)
	return replies, err
}

// holdOneNamed reports whether one control in all the frames has the name, and is free to be used.
func holdOneNamed(replies []Reply[collection]) bool {
	matched, free := 0, false
	for _, reply := range replies {
		matched += reply.Value.Matched
		free = free || len(reply.Value.Candidates) == 1 && !reply.Frame.BehindModal
	}
	return matched == 1 && free
}

// place adds what only the enclosing frames know about a candidate.
func (f *Frame) place(c resolve.Candidate) resolve.Candidate {
	c.Frame, c.Target.FramePath = string(f.ID), f.Path
	c.BehindModal = c.BehindModal || f.BehindModal
	// An editor that is a frame's whole document goes by the frame's title.
	if c.Type == "editor" && c.Name == "" && c.Caption == "" {
		c.Caption = f.title
	} else if f.title != "" {
		c.Groups = append(c.Groups, f.title)
	}
	return c
}

// collectNth counts an ordinal through the frames in order.
func (p *Page) collectNth(ctx context.Context, query resolve.Query) ([]Reply[collection], error) {
	frames, err := p.Frames(ctx, query.Hints.FramePath)
	if err != nil {
		return nil, err
	}
	for _, frame := range frames {
		collected, err := Ask[collection](ctx, frame, "collect", resolve.Scan(query))
		if err != nil {
			return nil, err
		}
		if *query.Hints.Ordinal < collected.Matched {
			return []Reply[collection]{{frame, collected}}, nil
		}
		query.Hints.Ordinal = new(*query.Hints.Ordinal - collected.Matched)
	}
	return nil, nil
}

// SeparateTwins gives ordinal 0 to a target that a later frame repeats, since a
// target without one would match there too. Targets come in frame order.
func SeparateTwins(targets []*wire.Target) {
	type likeness struct{ role, name, css string }
	first := map[likeness]*wire.Target{}
	for _, target := range targets {
		key := likeness{target.Role, target.AccessibleName, target.CSS}
		earlier, seen := first[key]
		if !seen {
			first[key] = target
		} else if earlier.Ordinal == nil && len(earlier.FramePath) < len(target.FramePath) {
			earlier.Ordinal = new(0)
		}
	}
}
