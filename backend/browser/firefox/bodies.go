package firefox

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

// BiDi reports no WebSocket message, so while a submit is judged the page's own
// send is wrapped. The result is the function that undoes this.
const (
	socketChannel = "sockets"
	socketWatcher = `report => {
		const { prototype } = WebSocket, { send } = prototype, names = new Map(), ending = new AbortController();
		const tell = (socket, what, data) => report(JSON.stringify({
			Socket: names.get(socket), [what]: true,
			Data: typeof data === "string" ? data : data instanceof ArrayBuffer || ArrayBuffer.isView(data) ? new TextDecoder().decode(data) : "",
		}));
		const wrapped = prototype.send = function (data) {
			const result = send.call(this, data), options = { signal: ending.signal, capture: true };
			if (ending.signal.aborted) return result;
			if (!names.has(this)) {
				names.set(this, names.size + " " + this.url);
				this.addEventListener("message", event => tell(this, "Received", event.data), options);
				this.addEventListener("close", () => tell(this, "Closed"), options);
			}
			tell(this, "Sent", data);
			return result;
		};
		return () => { ending.abort(); if (prototype.send === wrapped) prototype.send = send; };
	}`
)

func (p *page) KeepBodies(ctx context.Context, sockets bool) (func(), error) {
	collecting := p.browser.send("network.addDataCollector", object{
		"dataTypes": []string{"request", "response"}, "maxEncodedDataSize": driver.MaxBodyBytes, "contexts": []driver.FrameID{p.Main()},
	})
	target := object{"context": p.Main()}
	var unwrap value
	var err error
	if sockets {
		unwrap, err = p.run(ctx, p.Main(), "script.callFunction", object{
			"functionDeclaration": socketWatcher, "target": target, "resultOwnership": "root",
			"arguments": []object{{"type": "channel", "value": object{"channel": socketChannel}}},
		})
	}
	var added struct{ Collector string }
	err = errors.Join(err, p.result(ctx, collecting, &added))
	return func() {
		p.browser.send("network.removeDataCollector", object{"collector": added.Collector})
		if unwrap.Handle != "" {
			p.browser.send("script.callFunction", object{
				"functionDeclaration": "undo => undo()", "arguments": []value{{Handle: unwrap.Handle}}, "target": target, "awaitPromise": false,
			})
		}
	}, err
}

func (p *page) RequestBody(ctx context.Context, _ driver.FrameID, id string) (string, error) {
	return p.readBody(ctx, id, "request")
}

func (p *page) ResponseBody(ctx context.Context, _ driver.FrameID, id string) (string, error) {
	return p.readBody(ctx, id, "response")
}

func (p *page) readBody(ctx context.Context, id, dataType string) (string, error) {
	var reply struct{ Bytes struct{ Type, Value string } }
	err := p.result(ctx, p.browser.send("network.getData", object{"request": id, "dataType": dataType}), &reply)
	if err != nil || reply.Bytes.Type != "base64" {
		return reply.Bytes.Value, err
	}
	data, err := base64.StdEncoding.DecodeString(reply.Bytes.Value)
	return string(data), err
}

// onScriptMessage passes a message on by its channel.
func (b *browser) onScriptMessage(params json.RawMessage) {
	var e struct {
		Channel string
		Data    value
		Source  struct{ Context driver.FrameID }
	}
	var message driver.SocketMessage
	if json.Unmarshal(params, &e) != nil || e.Channel != socketChannel {
		rpc.On(params, b.onTraversedWithin)
	} else if f := b.frames[e.Source.Context]; f != nil && json.Unmarshal([]byte(e.Data.String()), &message) == nil {
		f.page.Emit(message)
	}
}
