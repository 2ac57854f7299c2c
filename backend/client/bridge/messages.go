package bridge

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/wire"
)

const (
	// maxLine is above wire.MaxBodyBytes, so that a call a little too large gets a tool result.
	maxLine = mcp.DefaultMaxLineLength - 1
	// idReach is how far from either end of a refused line its id is sought.
	idReach = 512
)

// readLines sends each line that is not blank, newline included. It drops the
// middle of an endless one, but leaves it over maxLine.
func readLines(ctx context.Context, in *bufio.Reader, lines chan<- []byte) {
	defer close(lines)
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		if len(line) > maxLine+idReach {
			line = append(line[:maxLine], line[len(line)-idReach:]...)
		}
		line = append(line, part...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 {
			select {
			case lines <- append(line, '\n'):
			case <-ctx.Done():
				return
			}
		}
		if line = nil; err != nil {
			return
		}
	}
}

// parse returns the message, or the error to answer with. The runtime would
// hang up on a malformed one, and its sessions would end.
func parse(line []byte) (jsonrpc.Message, []byte) {
	refuse := func(code int, why string) (jsonrpc.Message, []byte) {
		return nil, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`+"\n", idOf(line), code, why)
	}
	if len(line) > maxLine {
		return refuse(jsonrpc.CodeInvalidRequest, "the message is too large")
	}
	if !json.Valid(line) {
		return refuse(jsonrpc.CodeParseError, "the line is not valid JSON")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return refuse(jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
	}
	return message, nil
}

const idMember = `"id"\s*:\s*(-?[1-9]\d*|0|"[\w.:-]*")`

var (
	leadingID  = regexp.MustCompile(`^\{[^{\[]*` + idMember)
	trailingID = regexp.MustCompile(idMember + `[^}\]]*\}\s*$`)
)

// idOf finds the id of a message that cannot be parsed, so that its sender is not left waiting.
func idOf(line []byte) []byte {
	reach := min(len(line), idReach)
	if found := leadingID.FindSubmatch(line[:reach]); found != nil {
		return found[1]
	}
	if found := trailingID.FindSubmatch(line[len(line)-reach:]); found != nil {
		return found[1]
	}
	return []byte("null")
}

func encode(response *jsonrpc.Response) []byte {
	line, _ := jsonrpc.EncodeMessage(response) // a response built here always encodes
	return append(line, '\n')
}

func lostFailure(request *jsonrpc.Request) *wire.Failure {
	if params, ok := toolCallOf(request); ok {
		return wire.Interrupted(params.Name)
	}
	return wire.Interrupted("")
}

func toolCallOf(request *jsonrpc.Request) (params mcp.CallToolParamsRaw, ok bool) {
	ok = request.Method == "tools/call" && json.Unmarshal(request.Params, &params) == nil
	return params, ok
}

// cancelledBy is the call that a cancellation names, or no id.
func cancelledBy(notice *jsonrpc.Request) jsonrpc.ID {
	var params mcp.CancelledParams
	_ = json.Unmarshal(notice.Params, &params)
	id, _ := jsonrpc.MakeID(params.RequestID)
	return id
}

func toolsetChosenBy(request *jsonrpc.Request) (wire.Toolset, bool) {
	params, ok := toolCallOf(request)
	if !ok || params.Name != wire.CallOf(&wire.ToolsetSelect{}).Tool.Name {
		return "", false
	}
	var choice wire.ToolsetSelect
	err := wire.Decode(params.Arguments, &choice)
	return cmp.Or(choice.Toolset, wire.ToolsetFull), err == nil
}
