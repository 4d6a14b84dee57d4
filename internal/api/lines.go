package api

import (
	"bufio"
	"context"
	"errors"
	"io"
	"time"
)

const (
	// MaxLineBytes is the longest request that [Service.ServeLines] takes.
	MaxLineBytes = 64 << 20
	// After the end of the input, requests go on for as long as one is finished in each such interval.
	// So a file of easy requests is answered in full, but a search does not outlive the program that asked for it.
	endInterval = time.Second
)

// ServeLines runs a [Session] until its input ends, its output fails or ctx is done. The error is that of the input or the output.
func (s *Service) ServeLines(ctx context.Context, input io.Reader, output io.Writer) error {
	sessionCtx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	session := s.NewSession(sessionCtx, func(line []byte) error {
		_, err := output.Write(line)
		if err != nil {
			fail(err)
		}
		return err
	})

	// Reading cannot be interrupted, so it has a goroutine that may be left behind.
	inputEnded := make(chan error, 1)
	go func() { inputEnded <- readLines(input, session) }()
	var err error
	select {
	case err = <-inputEnded:
	case <-sessionCtx.Done():
	}
	session.End(endInterval)
	if ctx.Err() != nil {
		return err
	}
	return errors.Join(err, context.Cause(sessionCtx))
}

func readLines(input io.Reader, session *Session) error {
	reader := bufio.NewReader(input)
	var line []byte
	isTooLong := false
	for {
		part, hasMore, err := reader.ReadLine()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		if !isTooLong && len(line)+len(part) > MaxLineBytes {
			isTooLong = true
			session.Refuse(nil, badInput("a line is longer than the limit of %d MiB", MaxLineBytes>>20))
		}
		if !isTooLong {
			line = append(line, part...)
		}
		if hasMore {
			continue
		}
		if !isTooLong {
			session.Handle(line)
		}
		line = line[:0]
		isTooLong = false
	}
}
