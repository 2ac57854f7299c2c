// Package e2e tests bobby as its users meet it: real processes, real sockets
// and a real browser, through the CLI, MCP and HTTP.
package e2e
