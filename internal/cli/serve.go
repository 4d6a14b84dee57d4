package cli

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	options := tilestar.Options{TimeLimit: defaultTime}
	var address string
	var hosts []string
	c := &cobra.Command{
		Use:   "serve",
		Short: "Serve a page to play, solve and learn on, and its HTTP API",
		Long: `Serve a page to play, solve and learn on, and its HTTP API.

A request can lower the limits below, but not raise them. Ctrl-C ends the server.`,
		Example: "  tilestar serve\n  tilestar serve --listen 127.0.0.1:9000 --time 5s --memory 1GiB",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			host, _, err := net.SplitHostPort(address)
			if err != nil {
				return badInput("--listen is %q: write HOST:PORT, such as 127.0.0.1:8015", address)
			}
			limitHeap(options.MemoryLimit)
			server, err := web.New(options, append(hosts, host))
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
			ctx, stop := interruptible()
			defer stop()
			fmt.Fprintf(a.console, "Serving on http://%s/\n", listener.Addr())
			return server.Serve(ctx, listener)
		},
	}
	c.Flags().SortFlags = false
	c.Flags().StringVar(&address, "listen", "127.0.0.1:8015", "the `HOST:PORT` to listen on; port 0 is any free one")
	c.Flags().StringSliceVar(&hosts, "host", nil, "a host `NAME` to answer to, beside localhost and IP addresses")
	addOptions(c, &options, option.AllLimits)
	return c
}
