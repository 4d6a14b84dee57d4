// Package cli is the command line, with a file for each command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/platform/stdio"
)

// The exit statuses.
const (
	exitSolved      = 0
	exitUnsolvable  = 1
	exitBadInput    = 2
	exitStopped     = 3
	exitFailure     = 4
	exitInterrupted = 130
)

func exitFor(status tilestar.Status) int {
	return map[tilestar.Status]int{tilestar.Unsolvable: exitUnsolvable, tilestar.Invalid: exitBadInput, tilestar.Stopped: exitStopped}[status]
}

// An app is one run of the command.
type app struct {
	stdin   io.Reader
	console *console
	status  int // for a run that returns no error
	began   bool
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{stdin: stdin, console: newConsole(stdout, stderr)}
}

// Run runs tilestar with the given arguments, and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := newApp(stdin, stdout, stderr)
	return a.execute(a.root(), args)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:     "tilestar",
		Short:   "Solve sliding-tile puzzles of any shape, from any start to any goal",
		Example: `  tilestar solve "8 6 7/2 5 4/3 0 1"`,
	}
	root.AddCommand(a.solveCommand(), a.scrambleCommand(), a.checkCommand(), a.applyCommand(), a.hintCommand(), a.compareCommand(),
		a.renderCommand(), a.serveCommand(), a.engineCommand(), a.hw1Command(), a.mp1Command(), a.tablesCommand(), a.benchCommand())
	return root
}

func (a *app) execute(root *cobra.Command, args []string) int {
	root.Version, root.SilenceErrors, root.SilenceUsage = version(), true, true
	root.PersistentPreRunE = func(c *cobra.Command, _ []string) error {
		err := c.ValidateFlagGroups()
		a.began = err == nil
		return err
	}
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.console)
	root.SetErr(a.console.stderr)

	signal.Ignore(syscall.SIGPIPE) // a closed pipe is an error, after which the checkpoint is saved
	command, err := root.ExecuteC()
	a.console.close()
	if outErr := a.console.failure(); outErr != nil {
		a.began, err = true, cmp.Or(err, outErr)
	}
	if err == nil {
		return a.status
	}
	if !stdio.IsClosedPipe(err) { // the reader has all that it wants
		a.console.fail(err.Error())
	}
	_, isInput := errors.AsType[inputError](err)
	switch {
	case !a.began && command == root && len(args) > 0 && !looksLikePath(args[0]):
		fmt.Fprintln(a.console.stderr, `To solve a board, put "solve" before it.`)
		return exitBadInput
	case !a.began:
		fmt.Fprintf(a.console.stderr, "Run \"%s --help\" for usage.\n", command.CommandPath())
		return exitBadInput
	case isInput || errors.Is(err, tilestar.ErrCheckpoint):
		return exitBadInput
	case errors.Is(err, errInterrupted):
		return exitInterrupted
	}
	return exitFailure
}

// An inputError is the user's to mend.
type inputError struct{ error }

func badInput(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// arguments accepts from least to most of them, and otherwise says what to give.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("give %s, as in: %s", wanted, strings.TrimSpace(strings.Split(c.Example, "\n")[0]))
		}
		return nil
	}
}

var errInterrupted = errors.New("interrupted")

// interruptible returns a context that the first Ctrl-C, SIGTERM or SIGHUP cancels. A second one ends the process.
func interruptible() (context.Context, func()) {
	caught := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		caught = append(caught, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	signals, stop := signal.NotifyContext(context.Background(), caught...)
	context.AfterFunc(signals, func() {
		cancel(errInterrupted)
		stop()
	})
	return ctx, stop
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
