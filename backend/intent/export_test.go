package intent

import "bobby/backend/intent/steps"

// Handles reports whether Run knows the input's type.
func Handles(input any) bool {
	c := &steps.Command{Input: input}
	return workOf(c) != nil
}
