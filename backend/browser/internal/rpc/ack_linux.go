package rpc

import (
	"net"
	"syscall"
)

// promptAck acknowledges what it reads at once. Firefox holds a small message
// back until the last one is acknowledged, which Linux would delay by 40 ms.
type promptAck struct {
	net.Conn
	raw syscall.RawConn
}

func withPromptAck(conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			return promptAck{Conn: conn, raw: raw}
		}
	}
	return conn
}

func (c promptAck) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	// The option does not last, and failing to set it costs only time.
	_ = c.raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_QUICKACK, 1) })
	return n, err
}
