package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// platformPackages are the packages under internal/platform that have tests for Windows.
var platformPackages = []string{"memory", "stdio", "store"}

// A wine is a folder that holds a new Windows installation, and the programs that were built for it.
type wine struct {
	folder string
}

func (w wine) prefix() string { return filepath.Join(w.folder, "prefix") }

func setUpWine(t *testing.T) wine {
	w := wine{folder: t.TempDir()}
	w.compile(t, "build", "-o", w.folder, ".")
	for _, name := range platformPackages {
		w.compile(t, "test", "-c", "-vet=off", "-o", w.folder, "../../internal/platform/"+name)
	}

	t.Setenv("WINEPREFIX", w.prefix())
	t.Setenv("WINEDEBUG", "-all")
	// Without this, Wine would offer to download .NET and a browser, and would add to the user's menus.
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
	t.Setenv("TILESTAR_CACHE", "cache")
	if err := os.Mkdir(w.prefix(), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// These end the server of this prefix alone, and wait for it. The test's own context is over by now.
		ctx, cancel := context.WithTimeout(context.Background(), deadline)
		defer cancel()
		_ = exec.CommandContext(ctx, "wineserver", "--kill").Run()
		_ = exec.CommandContext(ctx, "wineserver", "--wait").Run()
	})
	// Wine's services outlive the command that starts them, and would hold a pipe open. So these two get none.
	for _, args := range [][]string{{"wineserver", "--persistent=60"}, {"wine", "wineboot", "--init"}} {
		p := newProcess(t, args[0], args[1:]...)
		p.Stdout = nil
		p.Stderr = nil
		p.run(t, 0)
	}
	w.addRandomLibrary(t)
	return w
}

func (w wine) compile(t *testing.T, args ...string) {
	p := newProcess(t, "go", args...)
	p.Env = append(os.Environ(), "GOOS=windows", "CGO_ENABLED=0")
	p.run(t, 0)
}

// addRandomLibrary gives an old Wine, such as Debian 12's, the library from which every Go program takes its random
// bytes. The library has no code: it forwards its one function to an older one that does the same.
func (w wine) addRandomLibrary(t *testing.T) {
	library := filepath.Join(w.prefix(), "drive_c/windows/system32/bcryptprimitives.dll")
	if exists(library) {
		return
	}
	const exports = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
	definition := filepath.Join(w.folder, "bcryptprimitives.def")
	if err := os.WriteFile(definition, []byte(exports), 0o666); err != nil {
		t.Fatal(err)
	}
	newProcess(t, "ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, definition).run(t, 0)
}

// command prepares to run one of the programs that were built.
func (w wine) command(t *testing.T, program string, args ...string) *process {
	return newProcess(t, "wine", append([]string{filepath.Join(w.folder, program)}, args...)...)
}

func (w wine) tilestar(t *testing.T, args ...string) *process {
	return w.command(t, "tilestar.exe", args...)
}

// A process is a command that has a deadline, and whose output is kept.
type process struct {
	*exec.Cmd
	stdout strings.Builder
	stderr strings.Builder
}

func newProcess(t *testing.T, program string, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), deadline)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, program, args...)}
	p.Stdout = &p.stdout
	p.Stderr = &p.stderr
	p.WaitDelay = 10 * time.Second
	return p
}

func (p *process) start(t *testing.T) {
	t.Helper()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
}

// run requires an exit status of the process, and returns its standard output.
func (p *process) run(t *testing.T, wantStatus int) string {
	t.Helper()
	p.start(t)
	err := p.Wait()
	if p.ProcessState.ExitCode() != wantStatus {
		t.Fatalf("%q: %v, want the status %d\n%s%s", p.Args, err, wantStatus, &p.stdout, &p.stderr)
	}
	return p.stdout.String()
}
