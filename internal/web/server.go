// Package web serves the page, and the HTTP API behind it.
package web

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/platform/memory"
)

//go:embed static
var static embed.FS

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	// A client has this long to send a request, and to take each part of an answer.
	patience = 10 * time.Second
)

// A Server answers requests within the limits of one solver.
type Server struct {
	limits      tilestar.Options
	hosts       []string
	solver      *tilestar.Solver
	quick, slow *lane
	routes      *http.ServeMux
}

// New returns a server. The options give its cache and its limits on time, nodes, memory and
// threads. It answers to IP addresses, to localhost and to the given host names.
func New(limits tilestar.Options, hosts []string) (*Server, error) {
	limits.MemoryLimit, limits.Threads = cmp.Or(limits.MemoryLimit, memory.Default()), cmp.Or(limits.Threads, runtime.GOMAXPROCS(0))
	solver, err := tilestar.NewSolver(limits)
	if err != nil {
		return nil, err
	}
	s := &Server{limits: limits, hosts: append(hosts, "localhost"), solver: solver, routes: http.NewServeMux()}
	s.quick, s.slow = newLane(2*limits.Threads, quickQueue), newLane(max(limits.Threads, 2), slowQueue)
	page, _ := fs.Sub(static, "static") // it is embedded
	files := http.FileServerFS(page)
	for _, path := range []string{"/{$}", "/{file}", "/vendor/{file}"} {
		s.routes.Handle("GET "+path, files)
	}
	for name, route := range map[string]route{"solve": s.solve, "watch": s.watch, "trace": s.trace, "read": s.read, "scramble": s.scramble, "format": s.format, "catalog": s.catalog} {
		s.routes.Handle("POST /api/"+name, route)
	}
	return s, nil
}

// Serve answers on a listener until ctx is done, which cancels the searches, and then frees the tables.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: 6 * patience, MaxHeaderBytes: 64 << 10,
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if server.Shutdown(grace) == nil {
		s.solver.Close()
	}
	return server.Close()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-cache")
	switch {
	case !s.knows(r.Host):
		refuse(w, failure{http.StatusForbidden, "this server does not answer to that host name; start it with --host to add one"})
	case isForeign(r):
		refuse(w, failure{http.StatusForbidden, "requests from other origins are refused"})
	default:
		s.routes.ServeHTTP(w, r)
	}
}

// knows keeps out names that someone else controls, and could point at this machine.
func (s *Server) knows(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, notAddress := netip.ParseAddr(name)
	return notAddress == nil || slices.ContainsFunc(s.hosts, func(known string) bool { return strings.EqualFold(known, name) })
}

// isForeign lets another site link to the page, and nothing more.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		from, err := url.Parse(origin)
		return err != nil || from.Host != r.Host
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && (r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Mode") != "navigate")
}

// A failure is an error with its status.
type failure struct {
	status int
	text   string
}

func (f failure) Error() string { return f.text }

func badRequest(format string, args ...any) error {
	return failure{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

func refuse(w http.ResponseWriter, err error) {
	f, known := errors.AsType[failure](err)
	if !known {
		f = failure{http.StatusInternalServerError, err.Error()}
	}
	if w.Header().Set("Content-Type", "application/json"); f.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	w.WriteHeader(f.status)
	_ = send(w, map[string]string{"error": f.text}) // a client that has gone needs no answer
}

// send writes a line of JSON at once.
func send(w http.ResponseWriter, value any) error {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(patience)) // a test's recorder has none
	if err := json.NewEncoder(w).Encode(value); err != nil {
		return err
	}
	return control.Flush()
}

// A route returns the last line of its answer. It may send others before that.
type route func(ctx context.Context, r *request, early func(any) error) (any, error)

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var last any
	request, err := readRequest(w, r)
	if w.Header().Set("Content-Type", "application/json"); err == nil {
		last, err = answer(r.Context(), request, func(line any) error { return send(w, line) })
	}
	if err != nil {
		refuse(w, err)
		return
	}
	_ = send(w, last)
}
