package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// A Session answers one client, in lines of JSON. Every line has the id of its request:
//
//	→ {"id": 1, "method": "watch", "params": {"start": "8 6 7/2 5 4/3 0 1"}}
//	← {"id": 1, "improved": {…}}
//	→ {"id": 1, "method": "cancel"}
//	← {"id": 1, "result": {…}}
//
// Requests run side by side, and each ends with one line that has a result or an error.
type Session struct {
	ctx       context.Context
	cancelAll func()
	service   *Service
	running   *semaphore.Weighted
	places    chan struct{} // one for each request that has not ended

	writing sync.Mutex
	write   func(line []byte) error

	mu       sync.Mutex
	requests map[string]*openRequest // by id
	hasEnded bool
	active   sync.WaitGroup
	finished chan struct{} // is signalled when a request ends or sends an item
}

const (
	// This many requests run at once, or one for each thread if that is more. A hint then need not wait for a proof.
	leastRunning = 8
	// With this many requests under way, a session takes no more lines until one ends.
	mostOpenRequests = 4096
)

// An openRequest is one that has not ended.
type openRequest struct {
	cancel  func()
	answers chan json.RawMessage // the params of the client's answer to a query
	// leaveRunning gives up the request's place among those that run, if it has one.
	leaveRunning func()
}

// A message is a line from the client.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// NewSession returns a session that gives its lines to write, one at a time and each with its newline.
// When ctx ends, so do its requests.
func (s *Service) NewSession(ctx context.Context, write func(line []byte) error) *Session {
	ctx, cancel := context.WithCancel(ctx)
	return &Session{
		ctx:       ctx,
		cancelAll: cancel,
		service:   s,
		running:   semaphore.NewWeighted(int64(max(s.config.Limits.Threads, runtime.GOMAXPROCS(0), leastRunning))),
		places:    make(chan struct{}, mostOpenRequests),
		write:     write,
		requests:  map[string]*openRequest{},
		finished:  make(chan struct{}, 1),
	}
}

// Handle takes one line, and does not wait for its answer. A bad line gets an error, and costs only itself.
func (s *Session) Handle(line []byte) {
	if len(bytes.TrimSpace(line)) == 0 {
		return
	}
	var m message
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m); err != nil || decoder.More() {
		_ = json.Unmarshal(line, &m) // for its id, if it has one
		s.Refuse(m.ID, badInput(`a line must be one JSON object such as {"id": 1, "method": "solve", "params": {"start": "1 2/0 3"}}`))
		return
	}
	switch m.Method {
	case "cancel":
		if request := s.find(m.ID); request != nil { // or else it has just ended
			request.cancel()
		}
	case "estimates", "boards":
		s.deliverAnswer(m)
	default:
		s.begin(m)
	}
}

// Refuse sends an error. The id is nil for a line that has none.
func (s *Session) Refuse(id json.RawMessage, err error) {
	refusal := classify(err)
	_ = s.sendLine(id, "error", refusal.Text, refusal.Kind)
}

func (s *Session) find(id json.RawMessage) *openRequest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[string(id)]
}

func (s *Session) begin(m message) {
	ctx, cancel := context.WithCancel(s.ctx)
	request := &openRequest{cancel: cancel, answers: make(chan json.RawMessage, 1), leaveRunning: func() {}}
	s.places <- struct{}{}
	if err := s.register(m.ID, request); err != nil {
		<-s.places
		cancel()
		s.Refuse(nil, err) // with the id, the client could take it for the end of an earlier request
		return
	}
	go func() {
		defer s.active.Done()
		defer cancel()
		reply, err := s.answer(ctx, m, request)
		s.mu.Lock()
		delete(s.requests, string(m.ID))
		s.mu.Unlock()
		<-s.places
		if err != nil {
			s.Refuse(m.ID, err)
		} else {
			_ = s.sendLine(m.ID, "result", reply.Value, "") // a client that has gone needs no answer
		}
		s.signalFinished()
	}()
}

// register counts a request as active. One with no id cannot be cancelled, and needs no entry.
func (s *Session) register(id json.RawMessage, request *openRequest) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hasEnded {
		return &Error{Kind: Cancelled, Text: "the session has ended"}
	}
	if s.requests[string(id)] != nil {
		return badInput("the id %.40s belongs to a request that has not ended", id)
	}
	if id != nil {
		s.requests[string(id)] = request
	}
	s.active.Add(1)
	return nil
}

func (s *Session) answer(ctx context.Context, m message, request *openRequest) (Reply, error) {
	// A request that is cancelled while it waits still runs, to give what it can at once.
	if s.running.Acquire(ctx, 1) == nil {
		request.leaveRunning = sync.OnceFunc(func() { s.running.Release(1) })
		defer request.leaveRunning()
	}
	client := Client{Send: func(event Event) error {
		err := s.sendLine(m.ID, event.Kind, event.Value, "")
		if event.Kind == "item" {
			s.signalFinished()
		}
		return err
	}}
	if m.ID != nil {
		client.Estimate = func(ctx context.Context, query EstimateQuery) ([]int, error) {
			return s.askForEstimates(ctx, m.ID, request, query)
		}
		client.Boards = request.awaitBoards
	}
	if m.Params == nil {
		m.Params = []byte("{}")
	}
	return s.service.Answer(ctx, m.Method, m.Params, client)
}

func (s *Session) askForEstimates(ctx context.Context, id json.RawMessage, request *openRequest, query EstimateQuery) ([]int, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := s.sendLine(id, "estimate", query, ""); err != nil {
		return nil, err
	}
	params, err := request.awaitAnswer(ctx)
	if err != nil {
		return nil, err
	}
	var answer struct{ Values []int }
	if json.Unmarshal(params, &answer) != nil || answer.Values == nil {
		return nil, badInput(`estimates must have params such as {"values": [3, 5]}, with whole numbers`)
	}
	return answer.Values, nil
}

func (r *openRequest) awaitBoards(ctx context.Context) ([]json.RawMessage, error) {
	params, err := r.awaitAnswer(ctx)
	if err != nil {
		return nil, err
	}
	var answer struct{ Boards []json.RawMessage }
	if json.Unmarshal(params, &answer) != nil || answer.Boards == nil {
		return nil, badInput(`boards must have params such as {"boards": ["1 2/0 3"]}`)
	}
	return answer.Boards, nil
}

// awaitAnswer stops counting the request as one that runs, since its client may answer only after a later one has ended.
func (r *openRequest) awaitAnswer(ctx context.Context) (json.RawMessage, error) {
	r.leaveRunning()
	select {
	case params := <-r.answers:
		return params, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *Session) deliverAnswer(m message) {
	request := s.find(m.ID)
	if request == nil {
		return // it was cancelled meanwhile
	}
	select {
	case request.answers <- m.Params:
	default:
		s.Refuse(nil, badInput("the request %.40s has not asked for %s", m.ID, m.Method))
	}
}

func (s *Session) sendLine(id json.RawMessage, key string, value any, kind ErrorKind) error {
	if id == nil {
		id = []byte("null")
	}
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	line := fmt.Appendf(nil, `{"id":%s,%q:%s`, id, key, text)
	if kind != "" {
		line = fmt.Appendf(line, `,"kind":%q`, kind)
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.write(append(line, '}', '\n'))
}

func (s *Session) signalFinished() {
	select {
	case s.finished <- struct{}{}:
	default:
	}
}

// End is for a client that has sent its last line. It waits for as long as some request or item is
// finished within each interval, and then cancels the rest, which reply with their best so far.
func (s *Session) End(interval time.Duration) {
	defer s.cancelAll()
	s.mu.Lock()
	s.hasEnded = true
	s.mu.Unlock()
	allEnded := make(chan struct{})
	go func() {
		s.active.Wait()
		close(allEnded)
	}()
	for {
		select {
		case <-allEnded:
			return
		case <-s.finished:
		case <-time.After(interval):
			s.cancelAll()
		}
	}
}
