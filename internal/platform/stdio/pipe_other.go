//go:build !windows

package stdio

import "syscall"

var closedPipeErrors = []error{syscall.EPIPE}
