package intent

// Handles reports whether Run knows the input's type.
func Handles(input any) bool { return (&command{input: input}).work() != nil }
