//go:build !linux

package rpc

import "net"

// withPromptAck has no socket option to set here.
func withPromptAck(conn net.Conn) net.Conn { return conn }
