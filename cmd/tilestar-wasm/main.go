//go:build js

// Command tilestar-wasm is the engine of the npm package and of the static site. It runs in a worker, where it
// answers the lines of an [api.Session]. bindings/js/src/engine.js starts it, and defines the object tilestarHost.
package main

import (
	"context"
	"syscall/js"

	"github.com/tilestar/tilestar/internal/api"
)

func main() {
	host := js.Global().Get("tilestarHost")
	service, err := newService(host.Get("limits").String())
	if err != nil {
		host.Call("refuse", err.Error())
		return
	}
	session := service.NewSession(context.Background(), func(line []byte) error {
		host.Call("write", string(line))
		return nil
	})
	host.Call("listen", lineHandler(session))
	select {} // The worker is ended from outside.
}

func newService(limitsObject string) (*api.Service, error) {
	limits, err := api.ParseLimits([]byte(limitsObject))
	if err != nil {
		return nil, err
	}
	return api.New(api.Config{Limits: limits, DefaultTime: api.SolveTime})
}

// lineHandler returns a JavaScript function that gives a line to a session. Such a function must not wait,
// but a full session does. So each line gets a goroutine, which waits for that of the line before it.
func lineHandler(session *api.Session) js.Func {
	lastHandled := make(chan struct{})
	close(lastHandled)
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		line := []byte(args[0].String())
		earlierHandled := lastHandled
		handled := make(chan struct{})
		lastHandled = handled
		go func() {
			<-earlierHandled
			session.Handle(line)
			close(handled)
		}()
		return nil
	})
}
