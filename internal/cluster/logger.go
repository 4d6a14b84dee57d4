package cluster

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

// A logger turns the SDK's warnings into notes. While a server is down it repeats itself, so each comes at most once a minute.
type logger struct {
	note func(string)
	said sync.Map
}

func (*logger) Debug(string, ...any)                  {}
func (*logger) Info(string, ...any)                   {}
func (l *logger) Error(message string, fields ...any) { l.Warn(message, fields...) }

func (l *logger) Warn(message string, fields ...any) {
	if at, ok := l.said.Load(message); ok && time.Since(at.(time.Time)) < time.Minute {
		return
	}
	l.said.Store(message, time.Now())
	if i := slices.Index(fields, "Error"); i >= 0 && i+1 < len(fields) {
		message = fmt.Sprintf("%s (%v)", message, fields[i+1])
	}
	l.note("Temporal: " + message)
}
