package widget

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// upload hands files to an input, to the chooser that a button opens, or to a drop zone.
type upload struct {
	*Field
	// Input is the ref of its file input, or 0.
	Input int
	// Pressable means that a press on it sends no form and follows no link. Zone means that it is no button.
	Pressable, Zone bool
}

func (f *Field) prepareFiles(ctx context.Context) (operation, error) {
	if _, err := f.reach(ctx); err != nil {
		return nil, err
	}
	u, err := ask[upload](ctx, f, "viewUpload")
	switch u.Field = f; {
	case err != nil:
		return nil, err
	case u.Input == 0 && (!u.Pressable || len(f.Action.Paths) == 0):
		return nil, errWrongKind
	case len(f.Action.Paths) == 0:
		return u.clear, nil
	default:
		return u.send, nil
	}
}

func (u upload) names() []string {
	names := make([]string, len(u.Action.Paths))
	for i, path := range u.Action.Paths {
		names[i] = filepath.Base(path)
	}
	return names
}

func (u upload) clear(ctx context.Context) (Reading, error) {
	u.Element = u.part(u.Input)
	u.verify = func(r Reading) error {
		if len(r.Items) > 0 {
			return u.Unverified("still holds files", "use the page's own control to remove them")
		}
		return nil
	}
	u.Page.Touch()
	if err := u.tell(ctx, "clearFiles"); err != nil {
		return Reading{}, err
	}
	return u.Read(ctx)
}

func (u upload) send(ctx context.Context) (Reading, error) {
	spare, err := ask[int](ctx, u.Field, "spareFileInput")
	if err != nil {
		return Reading{}, err
	}
	if err := u.part(spare).SetFiles(ctx, u.Action.Paths); err != nil {
		return Reading{}, err
	}
	types, err := browser.Ask[[]string](ctx, u.Element.Frame, "fileTypes", u.part(spare).Args())
	if err == nil && u.Input == 0 {
		u.Input, err = u.openChooser(ctx)
	}
	if err == nil && u.Input != 0 {
		err = u.admit(ctx, types)
	}
	if err != nil {
		return Reading{}, err
	}
	requests := u.Page.RequestCount()
	if err := u.tell(ctx, "watchUpload", "input", u.Input, "names", u.names()); err != nil {
		return Reading{}, err
	}
	if u.Input != 0 {
		err = u.part(u.Input).SetFiles(ctx, u.Action.Paths)
	} else {
		err = u.tell(ctx, "dropFiles", "from", spare)
	}
	if err != nil {
		return Reading{}, err
	}
	return u.awaitTaken(ctx, requests)
}

// openChooser presses the control, and returns the input whose chooser that opens, or 0.
func (u upload) openChooser(ctx context.Context) (int, error) {
	if err := u.Host.Announce(ctx, u.Element); err != nil {
		return 0, err
	}
	limit := reactionLimit
	if u.Zone {
		limit = fadeSpan
	}
	return u.Element.Frame.CatchChooser(ctx, limit, func() error { return u.click(ctx, u.Element.Ref) })
}

// admit refuses files that the input's own chooser would not offer.
func (u upload) admit(ctx context.Context, types []string) error {
	input, err := browser.Ask[struct {
		Multiple bool
		Accept   string
	}](ctx, u.Element.Frame, "viewFileInput", u.part(u.Input).Args())
	if err != nil {
		return err
	}
	if len(u.Action.Paths) > 1 && !input.Multiple {
		return wire.Fail(wire.IntentActionMismatch, "%s takes only one file", u.Target).WithRepair("pass one path")
	}
	for i, mediaType := range types {
		if !accepts(input.Accept, u.Action.Paths[i], mediaType) {
			return wire.Fail(wire.IntentActionMismatch, "%s accepts only %s", u.Target, wire.Quote(input.Accept)).WithRepair("pass a file of such a type")
		}
	}
	return nil
}

// accepts holds a file against an input's accept attribute. A browser ignores entries that are neither an extension nor a type.
func accepts(accept, path, mediaType string) bool {
	narrowed := false
	for entry := range strings.SplitSeq(strings.ToLower(accept), ",") {
		switch entry = strings.TrimSpace(entry); {
		case strings.HasPrefix(entry, "."):
			if narrowed = true; strings.HasSuffix(strings.ToLower(path), entry) {
				return true
			}
		case strings.Contains(entry, "/"):
			family, wild := strings.CutSuffix(entry, "*")
			// A system that knows no type for the file may still know its extension as the subtype.
			unknown := mediaType == "" && strings.HasSuffix(entry, "/"+strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."))
			if narrowed = true; entry == mediaType || entry == "*/*" || wild && strings.HasPrefix(mediaType, family) || unknown {
				return true
			}
		}
	}
	return !narrowed
}

// receipt is what the page has shown since it was handed the files.
type receipt struct {
	// Held are the files that the input still has. Many pages empty it, whether they take them or not.
	Held              []string
	Lines, Complaints []string
	Listed            bool
}

var refusesFile = regexp.MustCompile(`(?i)(\bnot|n't|cannot) (be )?(an? )?(accept|allow|support|permit|valid|upload)|\b(invalid|unsupported|rejected|failed|exceeds?|too (big|large|many|small)|can only|must be)\b`)

func (r receipt) refusal(names []string) string {
	for _, line := range slices.Concat(r.Complaints, r.Lines) {
		said := line
		for _, name := range names {
			said = strings.ReplaceAll(said, name, "")
		}
		if refusesFile.MatchString(said) || slices.Contains(r.Complaints, line) && essence(said) != "" && slices.Contains(r.Lines, line) {
			return line
		}
	}
	return ""
}

// awaitTaken waits for the page to hold, list or send the files, and for what it sends to be answered.
func (u upload) awaitTaken(ctx context.Context, requests uint64) (Reading, error) {
	names := u.names()
	sent := func(test func(browser.Request) bool) bool {
		return slices.ContainsFunc(u.Page.Requests(requests), func(r browser.Request) bool { return isWrite(r) && test(r) })
	}
	var shown receipt
	// Another document counts, since the page may send its form as soon as it has a file.
	taken, moved := false, false
	judge := func() (bool, error) {
		if err := u.tell(ctx, "afterFrame"); err != nil {
			return false, err
		}
		now, err := ask[*receipt](ctx, u.Field, "readUpload")
		if moved = err == nil && now == nil; now != nil {
			shown = *now
		}
		taken = shown.Listed || slices.Equal(shown.Held, names) || (moved || len(shown.Lines) > 0) && sent(func(r browser.Request) bool { return r.Status != 0 })
		return taken || shown.refusal(names) != "", err
	}
	_, err := u.Page.Until(ctx, reactionLimit, judge)
	if err == nil && taken && !moved {
		_, err = u.Page.Until(ctx, reactionLimit, judge) // a page may list a file first, and then check it
	}
	if ignoreStale(err) == nil && sent(browser.Request.Pending) {
		if _, err = u.Page.Until(ctx, uploadLimit, func() (bool, error) { return !sent(browser.Request.Pending), nil }); err == nil {
			_, err = u.Page.Until(ctx, reactionLimit, judge)
		}
	}
	if err != nil && !errors.Is(err, browser.ErrStale) {
		return Reading{}, err
	}
	held := slices.Equal(shown.Held, names) && u.Input == u.Element.Ref
	u.verify = func(r Reading) error {
		switch refusal := shown.refusal(names); {
		case refusal != "":
			return u.Unverified("did not take the files; the page says "+wire.Quote(refusal), "pass a file of a type and size that it takes")
		case sent(func(r browser.Request) bool { return r.Status >= http.StatusBadRequest }):
			return u.Unverified("sent the files, but the server refused them", "look for the page's message about their type or size")
		case !taken || held && r.Kind == "file" && len(r.Items) == 0 && !r.Checked && !sent(func(browser.Request) bool { return true }):
			return u.Unverified("did not keep the files", "look for the page's message about their type or size, and whether it took them")
		default:
			return nil
		}
	}
	if r, err := ask[Reading](ctx, u.Field, "read", "way", "files"); err == nil && held {
		return r, nil
	}
	return Reading{Validity: valid}, nil // an uploader may swap its input for a list of the files
}

// uploadLimit is how long the page's own upload is waited for.
const uploadLimit = 30 * time.Second
