package tilestar

import (
	"reflect"
	"runtime"
	"sync"
)

// A callbackLock keeps the callbacks of a solver, and of those made from it, from overlapping.
type callbackLock struct {
	mu      sync.Mutex
	free    sync.Cond // signalled when a callback ends
	isHeld  bool
	pending []func() // left for the holder to run
}

func newCallbackLock() *callbackLock {
	l := &callbackLock{}
	l.free.L = &l.mu
	return l
}

// call waits for its turn, and runs a callback.
func (l *callbackLock) call(callback func()) {
	l.mu.Lock()
	for l.isHeld {
		l.free.Wait()
	}
	l.isHeld = true
	l.mu.Unlock()
	l.runHolding(callback)
}

// callSoon is call for the work on tables. That must never wait, since the callback that is running may be waiting
// for those tables. So if one is running, this one is left for it to run afterwards, or dropped if it is not needed.
func (l *callbackLock) callSoon(callback func(), isNeeded bool) {
	l.mu.Lock()
	if l.isHeld {
		if isNeeded {
			l.pending = append(l.pending, callback)
		}
		l.mu.Unlock()
		return
	}
	l.isHeld = true
	l.mu.Unlock()
	l.runHolding(callback)
}

// runHolding runs a callback and then the pending ones, and frees the lock even if one of them panics.
func (l *callbackLock) runHolding(callback func()) {
	defer func() {
		if next := l.nextOrFree(); next != nil {
			l.runHolding(next)
		}
	}()
	callback()
}

func (l *callbackLock) nextOrFree() (next func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.pending) == 0 {
		l.isHeld = false
		l.free.Signal()
		return nil
	}
	next = l.pending[0]
	l.pending = l.pending[1:]
	return next
}

// isHeldByCaller reports whether the caller is inside a callback, and so would wait for itself.
//
// A goroutine has no identity to compare, and a callback is given no context to carry a mark.
// What is left is its stack. That is read only while some callback is running.
func (l *callbackLock) isHeldByCaller() bool {
	l.mu.Lock()
	isHeld := l.isHeld
	l.mu.Unlock()
	if !isHeld {
		return false
	}
	holder := runtime.FuncForPC(reflect.ValueOf((*callbackLock).runHolding).Pointer()).Name()
	stack := make([]uintptr, 1024)
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack)])
	for {
		frame, more := frames.Next()
		if frame.Function == holder {
			return true
		}
		if !more {
			return false
		}
	}
}
