// Package ownerapi is the owner's door: a local socket that only the owner's
// user can open, and that no web page can speak to.
//
// A connection carries one Request and one Reply, each a line of JSON. Hanging
// up cancels the call. After an accepted Attachment, the connection carries MCP.
package ownerapi

import (
	"bufio"
	"encoding/json"
	"io"
	"net"

	"bobby/backend/wire"
)

// Request asks for one op, or for an MCP connection.
type Request struct {
	Op     string          `json:"op,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
	Attach *Attachment     `json:"attach,omitempty"`
}

// Attachment says who speaks MCP on a connection.
type Attachment struct {
	Agent  string `json:"agent,omitempty"`
	Vision bool   `json:"vision,omitempty"` // adds vision:assist
	wire.Presentation
}

// Reply is the answer to a Request.
type Reply struct {
	Output json.RawMessage `json:"output,omitempty"`
	Error  *wire.Failure   `json:"error,omitempty"`
}

// Conn is a connection that loses no byte when it turns from lines to a stream.
type Conn struct {
	io.WriteCloser
	*bufio.Reader
}

// NewConn wraps a socket.
func NewConn(socket net.Conn) *Conn {
	return &Conn{WriteCloser: socket, Reader: bufio.NewReader(socket)}
}

// Send writes one message.
func (c *Conn) Send(message any) error { return json.NewEncoder(c).Encode(message) }

// Receive reads one message.
func (c *Conn) Receive(message any) error {
	line, err := c.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, message)
}
