package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAnArchiveRunsAndKnowsItsVersion(t *testing.T) {
	if os.Getenv("CI") == "" || testing.Short() {
		t.Skip("it compiles everything again, and needs git and tar: set CI=true")
	}
	clone, out := t.TempDir(), t.TempDir()
	run := func(script string) string {
		t.Helper()
		c := exec.Command("sh", "-ec", script, "sh", clone, out)
		output, err := c.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, output)
		}
		return string(output)
	}
	run(`tar -C ../.. --exclude=.git --exclude=node_modules -cf - . | tar -C "$1" -xf -; cd "$1"; git init -q; git add -A
		git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test; git tag v0.7.1`)
	if err := release(clone, out, []string{"linux/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	got := run(`cd "$2"; sha256sum --quiet -c SHA256SUMS; tar -xzf tilestar-v0.7.1-linux-*.tar.gz; cd tilestar-*/
		./tilestar --version; ./tilestar-cluster --version; ./tilestar solve "1 2/0 3" --format moves`)
	if got != "tilestar version v0.7.1\ntilestar-cluster version v0.7.1\nR\n" {
		t.Errorf("got %q", got)
	}
	licences, _ := filepath.Glob(filepath.Join(out, "*/licences/*"))
	if !strings.Contains(strings.Join(licences, " "), "go.temporal.io-sdk") {
		t.Errorf("the licences are %v", licences)
	}
}
