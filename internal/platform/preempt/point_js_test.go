package preempt

import (
	"context"
	"errors"
	"sync"
	"syscall/js"
	"testing"
	"time"
)

// The loops of these tests never end if the code is wrong, and nothing else can stop them.
func spinUntil(t *testing.T, isDone func() bool) {
	for began := time.Now(); !isDone(); {
		if time.Since(began) > time.Minute {
			t.Error("the loop was never interrupted")
			return
		}
	}
}

func TestALoopSeesItsTimeout(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	spinUntil(t, func() bool { return errors.Is(Err(ctx), context.DeadlineExceeded) })
}

func TestSeveralLoopsSeeAnEventFromJavaScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	onEvent := js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	})
	defer onEvent.Release()
	js.Global().Call("setTimeout", onEvent, 20)

	var loops sync.WaitGroup
	for range 3 {
		loops.Go(func() { spinUntil(t, func() bool { return Err(ctx) != nil }) })
	}
	loops.Wait()
}
