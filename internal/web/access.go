package web

// The server has no login, so it must keep other sites from using it through its user's browser.

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// access decides which requests are answered.
type access struct {
	hosts       []string
	origins     []string
	crossOrigin *http.CrossOriginProtection
}

func newAccess(hosts, origins []string) (*access, error) {
	a := &access{hosts: append(slices.Clone(hosts), "localhost"), crossOrigin: http.NewCrossOriginProtection()}
	for _, origin := range origins {
		origin = strings.ToLower(strings.TrimSuffix(origin, "/")) // as a browser sends it
		if a.crossOrigin.AddTrustedOrigin(origin) != nil || strings.Contains(origin, "*") {
			return nil, fmt.Errorf("%q is not an origin: write a scheme, a host and any port, such as http://localhost:5173", origin)
		}
		a.origins = append(a.origins, origin)
	}
	return a, nil
}

func (a *access) check(r *http.Request) error {
	if !a.knowsHost(r.Host) {
		return errors.New("this server does not answer to that host name; start it with --host to add one")
	}
	if a.crossOrigin.Check(r) != nil {
		return errors.New("requests from other origins are refused; start the server with --allow-origin to add one")
	}
	return nil
}

// knowsHost keeps out names that someone else controls, and could point at this machine.
func (a *access) knowsHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return slices.ContainsFunc(a.hosts, func(known string) bool { return strings.EqualFold(known, name) })
}

// allowReading lets the page of an allowed origin read the answer, and reports whether the request is from one.
func (a *access) allowReading(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Add("Vary", "Origin")
	origin := r.Header.Get("Origin")
	if !slices.Contains(a.origins, origin) {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	return true
}
