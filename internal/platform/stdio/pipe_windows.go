package stdio

import "golang.org/x/sys/windows"

// Which of these a write returns depends on the kind of pipe, and on how its reader left.
var closedPipeErrors = []error{windows.ERROR_BROKEN_PIPE, windows.ERROR_NO_DATA, windows.ERROR_PIPE_NOT_CONNECTED}
