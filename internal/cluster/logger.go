package cluster

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

// A logger turns the SDK's warnings and errors into notes for the user.
// The SDK repeats them while a server is down, so each is noted at most once a minute.
type logger struct {
	note      func(string)
	lastNoted sync.Map // from a message to a time.Time
}

func (*logger) Debug(string, ...any)                  {}
func (*logger) Info(string, ...any)                   {}
func (l *logger) Error(message string, fields ...any) { l.Warn(message, fields...) }

// Warn takes fields that are keys and values in turn.
func (l *logger) Warn(message string, fields ...any) {
	if at, ok := l.lastNoted.Load(message); ok && time.Since(at.(time.Time)) < time.Minute {
		return
	}
	l.lastNoted.Store(message, time.Now())
	if i := slices.Index(fields, "Error"); i >= 0 && i+1 < len(fields) {
		message = fmt.Sprintf("%s (%v)", message, fields[i+1])
	}
	l.note("Temporal: " + message)
}
