package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"

	"bobby/backend/wire"
)

// route is one row of the table that feeds both the router and the OpenAPI document.
type route struct {
	method, path string
	id, summary  string
	query        []parameter
	request      reflect.Type // nil for no body
	response     reflect.Type
	serve        func(*exchange) (any, error)
}

type parameter struct {
	name, doc         string
	integer, required bool
}

func newRoute[Out any](method, path, id, summary string, serve func(*exchange) (Out, error)) route {
	return route{
		method: method, path: path, id: id, summary: summary, response: reflect.TypeFor[Out](),
		serve: func(x *exchange) (any, error) { return serve(x) },
	}
}

func (r route) taking(body any) route                { r.request = reflect.TypeOf(body); return r }
func (r route) asking(parameters ...parameter) route { r.query = parameters; return r }

var askParameters = []parameter{
	{name: "description", doc: "The control, in plain words.", required: true},
	{name: "sessionId", doc: "With pageId, the page to ask about."},
	{name: "pageId"},
	{name: "workflowHandle", doc: "Instead of sessionId and pageId."},
}

func routes() []route {
	const get, post, del = http.MethodGet, http.MethodPost, http.MethodDelete
	return append([]route{
		newRoute(get, "/v1/runtime", "getRuntime", "The runtime's version and limits, and the caller's capabilities.", getRuntime),
		newRoute(get, "/v1/openapi.json", "getOpenApi", "The OpenAPI document.", getOpenAPI),
		newRoute(post, "/v1/sessions", "createSession", "Open a session.", createSession).taking(wire.SessionCreate{}),
		newRoute(get, "/v1/sessions", "listSessions", "List the caller's sessions.", listSessions),
		newRoute(del, "/v1/sessions/{id}", "closeSession", "End a session.", closeSession),
		newRoute(post, "/v1/pages", "openPage", "Open a page in a session.", openPage).taking(wire.PageOpen{}),
		newRoute(post, "/v1/commands", "submitCommand", "Run an intent or a primitive.", submitCommand).taking(wire.Envelope{}),
		newRoute(post, "/v1/checkpoints", "saveCheckpoint", "Write the checkpoint for a page's next boundary command.", saveCheckpoint).
			taking(CheckpointRequest{}),
		newRoute(get, "/v1/recovery/{workflowId}", "getRecovery", "A workflow's submits, and what became of them.", getRecovery),
		newRoute(post, "/v1/recovery/{workflowId}", "recoverWorkflow", "Settle a workflow's unsettled submits.", recoverWorkflow).
			taking(wire.WorkflowRecover{}),
		newRoute(get, "/v1/events", "readEvents", "The caller's events after a cursor.", readEvents).
			asking(append([]parameter{streamParameter}, eventParameters...)...),
		newRoute(get, "/v1/context/ask", "askContext", "Ask memory where a control is.", askContext).asking(askParameters...),
		newRoute(get, sitePath+"{key...}", "getContextSite", "All that is remembered of a site, by its URL-encoded key.", getContextSite).
			asking(parameter{name: "profile", doc: "Default: the default profile."}),
		newRoute(get, "/v1/artifacts/{id}", "getArtifact", "The bytes of a screenshot.", getArtifact),
		newRoute(post, "/v1/tokens", "createToken", "Issue a bearer. Needs authority:admin.", createToken).taking(wire.TokenRequest{}),
		newRoute(get, "/v1/tokens", "listTokens", "List the tokens. Needs authority:admin.", listTokens),
		newRoute(del, "/v1/tokens/{name}", "revokeToken", "End a token and its sessions. Needs authority:admin.", revokeToken),
	}, routineRoutes()...)
}

func getRuntime(x *exchange) (wire.RuntimeInfo, error) {
	return one[wire.RuntimeInfo](x.callTool("runtime_info", nil))
}

func getOpenAPI(x *exchange) (json.RawMessage, error) { return json.Marshal(OpenAPI(x.Version)) }

func createSession(x *exchange) (wire.Session, error) {
	return one[wire.Session](x.callTool("session_create", nil))
}

func listSessions(x *exchange) ([]wire.Session, error) {
	return all[wire.Session](x.callTool("session_list", nil))
}

func closeSession(x *exchange) (wire.Outcome, error) {
	return x.callTool("session_close", map[string]any{"sessionId": x.r.PathValue("id")})
}

// OpenedPage is a new page, with the outcome of loading its URL.
type OpenedPage struct {
	ID string `json:"id"`
	wire.Outcome
}

func openPage(x *exchange) (OpenedPage, error) {
	outcome, err := x.callTool("page_open", nil)
	if err == nil && outcome.PageID == "" && outcome.Error != nil {
		err = outcome.Error
	}
	return OpenedPage{ID: outcome.PageID, Outcome: outcome}, err
}

func submitCommand(x *exchange) (wire.Outcome, error) {
	key, err := x.idempotencyKey()
	if err != nil {
		return wire.Outcome{}, err
	}
	command := wire.CommandExecute{IdempotencyKey: key}
	if err := wire.Decode(x.body, &command.Envelope); err != nil {
		return wire.Outcome{}, err
	}
	return x.execute(wire.CallOf(&command))
}

// CheckpointRequest names a page and the workflow to save a checkpoint for.
type CheckpointRequest struct {
	wire.Address
	wire.CheckpointSave
}

func saveCheckpoint(x *exchange) (wire.Checkpoint, error) {
	return one[wire.Checkpoint](x.callTool("checkpoint_save", nil))
}

func getRecovery(x *exchange) (wire.Recovery, error) {
	return one[wire.Recovery](x.callTool("recovery_status", map[string]any{"workflowId": x.r.PathValue("workflowId")}))
}

func recoverWorkflow(x *exchange) (wire.Outcome, error) {
	return x.callTool("workflow_recover", map[string]any{"workflowId": x.r.PathValue("workflowId")})
}

func askContext(x *exchange) (wire.Outcome, error) {
	return x.callTool("context_ask", x.query(askParameters))
}

func getContextSite(x *exchange) (wire.RememberedSite, error) {
	show := wire.ContextShow{Site: x.r.PathValue("key"), Profile: x.r.URL.Query().Get("profile")}
	return x.Runtime.ContextSite(x.r.Context(), x.principal, show)
}

func getArtifact(x *exchange) ([]byte, error) {
	mediaType, data, err := x.Runtime.Artifact(x.principal, x.r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	x.w.Header().Set("Content-Type", mediaType)
	_, _ = x.w.Write(data) // fails only when the client has left
	return nil, errAnswered
}

// Authority is the owner's own ops on tokens.
type Authority interface {
	TokenCreate(context.Context, wire.TokenRequest) (wire.IssuedToken, error)
	TokenList(context.Context, wire.None) ([]wire.Agent, error)
	TokenRevoke(context.Context, wire.AgentRef) (wire.None, error)
}

func asAdmin[In, Out any](x *exchange, fromURL map[string]any, op func(context.Context, In) (Out, error)) (out Out, err error) {
	if err := x.principal.Require(wire.CapAuthorityAdmin); err != nil {
		return out, err
	}
	args, err := x.arguments(fromURL)
	if err != nil {
		return out, err
	}
	var in In
	if err := wire.Decode(args, &in); err != nil {
		return out, err
	}
	return op(x.r.Context(), in)
}

func createToken(x *exchange) (wire.IssuedToken, error) {
	return asAdmin(x, nil, x.Authority.TokenCreate)
}

func listTokens(x *exchange) ([]wire.Agent, error) { return asAdmin(x, nil, x.Authority.TokenList) }

func revokeToken(x *exchange) (wire.None, error) {
	return asAdmin(x, map[string]any{"name": x.r.PathValue("name")}, x.Authority.TokenRevoke)
}
