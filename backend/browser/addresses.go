package browser

// Addresses are those of the frame and of the frames around it.
func (f *Frame) Addresses() []string {
	addresses := []string{f.page.URL()}
	for frame := f; frame.parent != nil; frame = frame.parent {
		addresses = append(addresses, frame.URL)
	}
	return addresses
}

// Addresses are those of all the page's frames, shown or not.
func (p *Page) Addresses() []string {
	addresses := []string{p.URL()}
	for _, frame := range p.driver.Frames() {
		addresses = append(addresses, frame.URL)
	}
	return addresses
}
