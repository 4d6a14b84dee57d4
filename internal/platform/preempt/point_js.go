package preempt

import (
	"sync"
	"syscall/js"
	"time"
)

// A goroutine computes for this long at a time. A pause takes about 0.1 ms.
const turnLength = 4 * time.Millisecond

// There is one thread, and nothing interrupts it, so these need no lock.
var (
	turnBegan time.Time
	waiting   []chan struct{} // has one channel for each paused goroutine, the earliest first
)

// Point pauses the caller if its turn is over. Meanwhile timers fire, JavaScript delivers its events, and each
// goroutine that paused earlier has a turn. A function that JavaScript is waiting for must not call it.
func Point() {
	if time.Since(turnBegan) < turnLength {
		return
	}
	resumed := make(chan struct{})
	waiting = append(waiting, resumed)
	resumer().Invoke()
	<-resumed
	turnBegan = time.Now()
}

// resumer returns a JavaScript function. Each call of it has one goroutine resumed by a later task of the event loop.
// It does without setTimeout, which browsers delay by 4 ms or more.
var resumer = sync.OnceValue(func() js.Value {
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(waiting[0])
		waiting = waiting[1:]
		return nil
	})
	// Node.js takes up to 1,000 messages from one port before it looks at another, so a channel would not do there.
	if setImmediate := js.Global().Get("setImmediate"); setImmediate.Truthy() {
		return setImmediate.Call("bind", nil, resume)
	}
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", resume)
	sender := channel.Get("port2")
	return sender.Get("postMessage").Call("bind", sender, nil)
})
