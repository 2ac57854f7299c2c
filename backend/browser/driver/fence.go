package driver

// Outgoing is a request that has not yet left the browser.
type Outgoing struct {
	// Frame is empty for a request of a tab that the page has just opened.
	Frame       FrameID
	Method, URL string
	// Type is as in RequestStarted.
	Type string
}

// Fence says whether to stop a request. It must be quick, and not call the driver.
type Fence func(Outgoing) bool
