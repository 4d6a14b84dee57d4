package api

import "sync"

// An outbox sends a request's events from a goroutine of its own. The callbacks of all
// searches take turns, so one that waited for a slow client would hold up the others.
type outbox struct {
	events chan Event
	sent   chan struct{}

	// A note or the progress of tables can come just after its search has returned.
	mu       sync.RWMutex
	isClosed bool
}

// A client that is this many events behind misses those that it can do without.
const outboxEvents = 64

// newOutbox calls lost if the client cannot be written to.
func newOutbox(send func(Event) error, lost func()) *outbox {
	o := &outbox{events: make(chan Event, outboxEvents), sent: make(chan struct{})}
	go func() {
		defer close(o.sent)
		isLost := false
		for event := range o.events {
			if !isLost && send(event) != nil {
				isLost = true
				lost()
			}
		}
	}()
	return o
}

// put waits until there is room for an event, so it is never for a callback.
func (o *outbox) put(event Event) {
	o.mu.RLock()
	defer o.mu.RUnlock()
	if !o.isClosed {
		o.events <- event
	}
}

// offer drops an event if there is no room for it.
func (o *outbox) offer(event Event) {
	o.mu.RLock()
	defer o.mu.RUnlock()
	if o.isClosed {
		return
	}
	select {
	case o.events <- event:
	default:
	}
}

// close waits until the events have been sent.
func (o *outbox) close() {
	o.mu.Lock()
	o.isClosed = true
	close(o.events)
	o.mu.Unlock()
	<-o.sent
}
