package cli

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	config := web.Config{Limits: tilestar.Options{TimeLimit: api.SolveTime}}
	var address string
	c := &cobra.Command{
		Use:   "serve",
		Short: "Serve a page to play, solve and learn on, and its HTTP API",
		Long: `Serve a page to play, solve and learn on, and its HTTP API.

A request can lower the limits below, but not raise them. Ctrl-C ends the server.`,
		Example: "  tilestar serve\n  tilestar serve --listen 127.0.0.1:9000 --time 5s --memory 1GiB",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if err := a.completeOptions(c, &config.Limits); err != nil {
				return err
			}
			return a.serve(address, config)
		},
	}
	c.Flags().SortFlags = false
	c.Flags().StringVar(&address, "listen", "127.0.0.1:8015", "the `HOST:PORT` to listen on; port 0 is any free one")
	c.Flags().StringSliceVar(&config.Hosts, "host", nil, "a host `NAME` to answer to, beside localhost and IP addresses")
	c.Flags().StringSliceVar(&config.Origins, "allow-origin", nil,
		"the `ORIGIN` of another page that may call the API, such as http://localhost:5173")
	addOptions(c, &config.Limits, option.AllLimits)
	return c
}

func (a *app) serve(address string, config web.Config) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return badInput("--listen is %q: write HOST:PORT, such as 127.0.0.1:8015", address)
	}
	config.Hosts = append(config.Hosts, host)
	limitHeap(config.Limits.MemoryLimit)
	server, err := web.New(config)
	if err != nil {
		return inputError{err}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w; choose another address with --listen", address, store.Cause(err))
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		a.console.say("warning: ", address+" is not a loopback address, so anyone who can reach it can run searches here; there is no login")
	}
	ctx, stop := a.interruptible()
	defer stop()
	fmt.Fprintf(a.console, "Serving on http://%s/\n", listener.Addr())
	return server.Serve(ctx, listener)
}
