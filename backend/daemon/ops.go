package daemon

import (
	"context"
	"io"
	"os"
	"slices"

	"bobby/backend/api/httpapi"
	"bobby/backend/api/mcpserver"
	"bobby/backend/api/ownerapi"
	"bobby/backend/auth"
	"bobby/backend/owner"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// ops serves the owner's calls about agents.
type ops struct{ *Daemon }

// handlers are the ops that work whether or not the doors are open.
func (d *Daemon) handlers() wire.Handlers {
	o := ops{d}
	own := wire.Handlers{
		wire.OpDoctor.ServedBy(o.Doctor),
		wire.OpTokenCreate.ServedBy(o.TokenCreate),
		wire.OpTokenList.ServedBy(o.TokenList),
		wire.OpTokenRevoke.ServedBy(o.TokenRevoke),
		wire.OpAgentList.ServedBy(o.AgentList),
		wire.OpAgentGrant.ServedBy(o.AgentGrant),
		wire.OpVisionStatus.ServedBy(o.VisionStatus),
		wire.OpVisionConnect.ServedBy(o.VisionConnect),
		wire.OpVisionDisconnect.ServedBy(o.VisionDisconnect),
		wire.OpVisionTest.ServedBy(o.VisionTest),
	}
	return slices.Concat(own, owner.New(d.runtime).Handlers(), owner.NewRoutines(d.runtime, d.tokens.Named).Handlers())
}

// liveHandlers add those that need open doors.
func (d *Daemon) liveHandlers() wire.Handlers {
	live := liveOps{d}
	return append(d.handlers(), wire.OpStatus.ServedBy(live.Status), wire.OpStop.ServedBy(live.Stop), wire.OpCallTool.ServedBy(live.CallTool))
}

// TokenCreate serves wire.OpTokenCreate.
func (o ops) TokenCreate(_ context.Context, request wire.TokenRequest) (wire.IssuedToken, error) {
	defer o.runtime.Touch()
	return o.tokens.Create(request)
}

// TokenList serves wire.OpTokenList.
func (o ops) TokenList(context.Context, wire.None) ([]wire.Agent, error) {
	return o.tokens.Tokens(), nil
}

// TokenRevoke serves wire.OpTokenRevoke.
func (o ops) TokenRevoke(_ context.Context, agent wire.AgentRef) (wire.None, error) {
	defer o.runtime.Touch()
	err := o.tokens.Revoke(agent.Name)
	if err == nil {
		o.runtime.EndSessionsOf(string(agent.Name))
		err = o.runtime.Profiles().Disallow(agent.Name)
	}
	return wire.None{}, err
}

// AgentList serves wire.OpAgentList.
func (o ops) AgentList(context.Context, wire.None) ([]wire.Agent, error) {
	return o.tokens.Agents(), nil
}

// AgentGrant serves wire.OpAgentGrant.
func (o ops) AgentGrant(_ context.Context, grant wire.Grant) (wire.Agent, error) {
	defer o.runtime.Touch()
	return o.tokens.Grant(grant)
}

// liveOps serves the owner's calls that need the doors open.
type liveOps struct{ *Daemon }

// Status serves wire.OpStatus.
func (o liveOps) Status(context.Context, wire.None) (wire.RuntimeStatus, error) {
	switches := o.runtime.Switches()
	status := wire.RuntimeStatus{
		Running: true, PID: os.Getpid(), Serving: switches.Serve, Vision: switches.Vision,
		Sessions: o.runtime.SessionCount(), Version: Version,
	}
	if url, err := o.port.sync(); err != nil {
		status.NoURL = err.Error()
	} else {
		status.URL, status.MCPURL = url, url+httpapi.MCPPath
	}
	return status, nil
}

// Stop serves wire.OpStop. It answers once the home is free.
func (o liveOps) Stop(ctx context.Context, _ wire.None) (wire.None, error) {
	o.stop()
	<-ctx.Done()
	return wire.None{}, nil
}

// CallTool serves wire.OpCallTool.
func (o liveOps) CallTool(ctx context.Context, request wire.ToolRequest) (wire.ToolReply, error) {
	principal, err := o.localPrincipal(request.Agent, request.Vision)
	if err != nil {
		return mcpserver.Refusal(err), nil
	}
	return o.mcp.Call(ctx, runtime.Caller{Principal: principal}, request.Tool, request.Args), nil
}

func (d *Daemon) attach(a ownerapi.Attachment) (ownerapi.Stream, error) {
	who := func() (auth.Principal, error) { return d.localPrincipal(a.Agent, a.Vision) }
	if _, err := who(); err != nil {
		return nil, err
	}
	if d.runtime.Paused() == nil {
		d.runtime.Warm()
	}
	return func(ctx context.Context, conn io.ReadWriteCloser) { d.mcp.ServeStream(ctx, conn, a.Presentation, who) }, nil
}

func (d *Daemon) localPrincipal(agent string, vision bool) (auth.Principal, error) {
	principal, err := d.tokens.Named(agent)
	if err == nil && vision {
		d.runtime.Vision().AllowProxy()
	}
	if err == nil && vision && !principal.Can(wire.CapVisionAssist) {
		principal.Capabilities = append(principal.Capabilities, wire.CapVisionAssist)
	}
	return principal, err
}
