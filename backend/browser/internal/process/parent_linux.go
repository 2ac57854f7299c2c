package process

import "syscall"

// endWithParent uses SIGINT, on which browsers still save their profile.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }
