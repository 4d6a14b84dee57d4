package cli

// One signal ends any command. Until a command has work to save, it does not catch signals, and the system ends it.
// After that, the signal cancels a context. The searches look at that context, but a write to a full pipe does not,
// so such writes are made on another goroutine, which the command can leave behind.

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

const (
	// Signals that are closer than this count as one. The program "timeout", for one, sends each signal twice.
	sameSignalTime = 200 * time.Millisecond
	// After a signal, the reader of a pipe has this long to take each write, such as that of the best solution so far.
	pipeGrace = 500 * time.Millisecond
)

var errInterrupted = errors.New("interrupted")

// An interrupt is the user's request that the command should end.
type interrupt struct {
	ctx    context.Context // done once the request has come, with the cause errInterrupted
	cancel context.CancelCauseFunc
}

func newInterrupt() *interrupt {
	ctx, cancel := context.WithCancelCause(context.Background())
	return &interrupt{ctx: ctx, cancel: cancel}
}

// catchSignals returns a context that the first signal or stop cancels. A second signal ends the process.
func (i *interrupt) catchSignals() (ctx context.Context, stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup it is ignored, and must stay so.
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		if _, caught := <-signals; caught {
			i.cancel(errInterrupted)
			time.Sleep(sameSignalTime)
			signal.Stop(signals)
		}
	}()

	ctx, cancel := context.WithCancel(i.ctx)
	return ctx, sync.OnceFunc(func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	})
}

// wait calls a function that may block on a pipe. After a signal it waits only for pipeGrace, and leaves it running.
func (i *interrupt) wait(mayBlock func() error) error {
	done := make(chan error, 1)
	go func() { done <- mayBlock() }()
	select {
	case err := <-done:
		return err
	case <-i.ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(pipeGrace):
		return errInterrupted
	}
}

// isPipe takes the results of a Stat, and reports whether a write to that file waits for a reader.
func isPipe(info fs.FileInfo, err error) bool {
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// guardPipe returns a stream whose writes cannot keep the command from ending. Only a pipe needs any change for that.
func (i *interrupt) guardPipe(stream io.Writer) io.Writer {
	file, isFile := stream.(*os.File)
	if !isFile || !isPipe(file.Stat()) {
		return stream
	}
	return &guardedPipe{pipe: file, interrupt: i}
}

// A guardedPipe writes by [interrupt.wait]. Once a write has failed, all later ones fail at once.
type guardedPipe struct {
	pipe      *os.File
	interrupt *interrupt

	mu  sync.Mutex
	err error
}

func (g *guardedPipe) Write(text []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.err == nil {
		own := bytes.Clone(text) // The write may outlast this call, after which the caller can change its text.
		g.err = g.interrupt.wait(func() error {
			_, err := g.pipe.Write(own)
			return err
		})
	}
	if g.err != nil {
		return 0, g.err
	}
	return len(text), nil
}
