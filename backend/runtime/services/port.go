package services

import (
	"errors"
	"net"
	"strconv"

	"bobby/backend/wire"
)

// CheckPort refuses a port that the runtime could not move to. One out of range is left to config.
func (rt *Services) CheckPort(port int) error {
	if port <= 0 || port > 65535 || port == int(rt.port.Load()) {
		return nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return wire.Fail(wire.InvalidRequest, "port %d is taken or not allowed (%v)", port, errors.Unwrap(err)).
			WithRepair("nothing was saved; choose another port, or 0 for any free one")
	}
	return listener.Close()
}
