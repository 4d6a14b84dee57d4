package web

// An outbox sends a request's early lines from a goroutine of its own. The callbacks of all
// searches take turns, so one that waited for a slow client would hold up the others.
type outbox struct {
	lines chan any
	sent  chan struct{}
}

// A client that is this many lines behind misses some. It still gets the last line, which has the result.
const outboxLines = 64

// newOutbox calls lost if the client cannot be written to.
func newOutbox(send func(any) error, lost func()) *outbox {
	o := &outbox{lines: make(chan any, outboxLines), sent: make(chan struct{})}
	go func() {
		defer close(o.sent)
		for line := range o.lines {
			if send(line) != nil {
				lost()
				return
			}
		}
	}()
	return o
}

func (o *outbox) add(line any) {
	select {
	case o.lines <- line:
	default:
	}
}

// close waits until the lines have been sent.
func (o *outbox) close() {
	close(o.lines)
	<-o.sent
}
