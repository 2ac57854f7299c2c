package httpapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"bobby/backend/wire"
)

// streamWaitMs is the longest silence on a stream, after which it sends a comment.
const streamWaitMs = 15000

var (
	eventParameters = []parameter{
		{name: "after", doc: "The cursor of the last event seen.", integer: true},
		{name: "limit", doc: "Default 100, at most 1000.", integer: true},
	}
	streamParameter = parameter{
		name: "stream", integer: true,
		doc: "1 gives server-sent events, each with its cursor as id. An event named gap says that some were lost.",
	}
)

func readEvents(x *exchange) (wire.Events, error) {
	query := x.query(eventParameters)
	streaming, _ := strconv.ParseBool(x.r.URL.Query().Get(streamParameter.name))
	if resume, err := strconv.ParseUint(x.r.Header.Get("Last-Event-ID"), 10, 64); streaming && err == nil {
		query["after"] = resume
	}
	page, err := one[wire.Events](x.callTool("events_read", query))
	if err != nil || !streaming {
		return page, err
	}
	x.w.Header().Set("Content-Type", "text/event-stream")
	for err == nil && x.writeEvents(page) == nil {
		page, err = one[wire.Events](x.execute(wire.CallOf(&wire.EventsRead{After: page.Cursor, WaitMs: streamWaitMs})))
		if err == nil {
			err = x.authenticate() // what came after a revocation is not theirs to see
		}
	}
	return wire.Events{}, errAnswered
}

func (x *exchange) writeEvents(page wire.Events) error {
	if page.Gap {
		fmt.Fprint(x.w, "event: gap\ndata: {\"gap\":true}\n\n")
	}
	if len(page.Events) == 0 {
		fmt.Fprint(x.w, ": waiting\n\n")
	}
	for _, event := range page.Events {
		data, err := json.Marshal(event)
		if err != nil {
			return err
		}
		fmt.Fprintf(x.w, "id: %d\ndata: %s\n\n", event.Cursor, data)
	}
	return http.NewResponseController(x.w).Flush()
}
