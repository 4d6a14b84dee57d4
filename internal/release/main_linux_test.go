package main

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

// runScript runs a shell script in a folder, and returns what it prints.
func runScript(t *testing.T, folder, script string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", append([]string{"-ec", script, "sh"}, args...)...)
	shell.Dir = folder
	shell.WaitDelay = time.Second
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func TestAnArchiveRunsAndKnowsItsVersion(t *testing.T) {
	if os.Getenv("CI") == "" || testing.Short() {
		t.Skip("it compiles everything again, and needs git and tar: set CI=true")
	}
	clone := t.TempDir()
	runScript(t, "../..", `tar --exclude=.git --exclude=node_modules -cf - . | tar -C "$1" -xf -`, clone)
	runScript(t, clone, `
		git init -q
		git add -A
		git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test
		git tag v0.7.1`)

	out := t.TempDir()
	if err := release(clone, out, []string{"linux/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	got := runScript(t, out, `
		sha256sum --quiet -c SHA256SUMS
		tar -xzf tilestar-v0.7.1-linux-*.tar.gz
		cd tilestar-*/
		./tilestar --version
		./tilestar-cluster --version
		./tilestar solve "1 2/0 3" --format moves
		LC_ALL=C ls LICENSE docs/releases.md licences/Go-fonts.txt
		find . -empty`)
	const want = "tilestar version v0.7.1\ntilestar-cluster version v0.7.1\nR\n" +
		"LICENSE\ndocs/releases.md\nlicences/Go-fonts.txt\n"
	if got != want {
		t.Errorf("got %q", got)
	}
}
