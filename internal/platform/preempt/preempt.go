// Package preempt lets other work run during a long computation, on a system where Go cannot interrupt one.
//
// That system is WebAssembly. It has one thread, and until every goroutine waits, no timer fires and no message
// arrives from JavaScript, so no context can end. A loop that may run for more than a few milliseconds therefore
// calls [Point] or [Err]. On other systems these cost nothing.
package preempt

import "context"

// Err returns the error of a context, once whatever might end it has had its turn.
func Err(ctx context.Context) error {
	Point()
	return ctx.Err()
}
