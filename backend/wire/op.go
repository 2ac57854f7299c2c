package wire

// Op is one call of the owner's API, which the CLI and the window reach over
// the owner-only socket. The runtime serves it with its Owner's method of the
// same name: func(context.Context, In) (Out, error).
type Op[In, Out any] struct {
	Name string
}

// None is the input or output of an Op that has none.
type None struct{}
