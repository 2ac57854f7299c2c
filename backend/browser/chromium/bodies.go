package chromium

import (
	"context"
	"encoding/base64"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

// keepBodies replaces watchNetwork while a submit is judged.
var keepBodies = proto.NetworkEnable{
	MaxTotalBufferSize: new(16 * driver.MaxBodyBytes), MaxResourceBufferSize: new(driver.MaxBodyBytes), MaxPostDataSize: new(1),
}

func (p *page) KeepBodies(ctx context.Context, _ bool) (func(), error) {
	tellFrames := func(request proto.NetworkEnable, keeping bool) *rpc.Call {
		p.browser.mu.Lock()
		defer p.browser.mu.Unlock()
		p.keepsBodies = keeping
		for _, s := range p.browser.sessions {
			if s.page == p && s != p.session && s.root != "" {
				s.send(request)
			}
		}
		return p.session.send(request)
	}
	return func() { tellFrames(watchNetwork, false) }, p.session.wait(ctx, tellFrames(keepBodies, true), nil)
}

// sessionOf is the session that hears of a frame's requests.
func (p *page) sessionOf(id driver.FrameID) *session {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	if f := p.frames[id]; f != nil && f.session != nil {
		return f.session
	}
	return p.session
}

// body is the reply to either question about one.
type body struct {
	PostData, Body string
	Base64Encoded  bool
}

func (p *page) readBody(ctx context.Context, frame driver.FrameID, request proto.Request) (string, error) {
	var reply body
	if err := p.sessionOf(frame).call(ctx, request, &reply); err != nil || !reply.Base64Encoded {
		return reply.PostData + reply.Body, err
	}
	data, err := base64.StdEncoding.DecodeString(reply.PostData + reply.Body)
	return string(data), err
}

func (p *page) RequestBody(ctx context.Context, frame driver.FrameID, id string) (string, error) {
	return p.readBody(ctx, frame, proto.NetworkGetRequestPostData{RequestID: proto.NetworkRequestID(id)})
}

func (p *page) ResponseBody(ctx context.Context, frame driver.FrameID, id string) (string, error) {
	return p.readBody(ctx, frame, proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(id)})
}

// onSocketMessage decodes nothing unless it is wanted, since a socket may be very busy.
func onSocketMessage(sent bool) func(*session, json.RawMessage) {
	const binary = 2
	return func(s *session, params json.RawMessage) {
		if !s.page.keepsBodies {
			return
		}
		rpc.On(params, func(e *proto.NetworkWebSocketFrameSent) {
			if e.Response == nil {
				return
			}
			data := []byte(e.Response.PayloadData)
			if e.Response.Opcode == binary {
				data, _ = base64.StdEncoding.DecodeString(e.Response.PayloadData) // what cannot be read says nothing
			}
			s.page.Emit(driver.SocketMessage{Socket: string(e.RequestID), Sent: sent, Data: string(data)})
		})
	}
}

func (s *session) onSocketClosed(e *networkEvent) {
	s.onRequestEnded(e)
	s.page.Emit(driver.SocketMessage{Socket: e.RequestID, Closed: true})
}
