package intent

// Handles reports whether Run knows the input's type.
func Handles(input any) bool {
	c := &command{input: input}
	return c.work() != nil
}
