//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tilestar/tilestar/internal/api/apitest"
)

// relay runs the engine of a release's tarball in its worker, and joins that to standard input and output.
const relay = `
import { createInterface } from "node:readline";
import { startThread } from "./package/src/node-thread.js";

const thread = await new Promise((resolve, reject) => {
  const started = startThread((report) => {
    if (report.ready) resolve(started);
    else if (report.line) process.stdout.write(report.line);
    else throw new Error(report.failure);
  }, (cause) => { throw new Error(cause); });
  started.post("{}");
});
for await (const line of createInterface(process.stdin)) thread.post(line);
process.exit();`

func TestTheListOfRequests(t *testing.T) {
	release := os.Getenv("TILESTAR_RELEASE")
	if release == "" {
		t.Skip(`it needs node, and in TILESTAR_RELEASE the folder that "go run ./internal/release" has written`)
	}
	tarballs, _ := filepath.Glob(filepath.Join(release, "*.tgz"))
	if len(tarballs) != 1 {
		t.Fatalf("%s must have one .tgz, but has %d", release, len(tarballs))
	}
	folder := t.TempDir()
	if output, err := exec.Command("tar", "-xzf", tarballs[0], "-C", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	node := exec.Command("node", "--input-type=module", "--eval", relay)
	node.Dir = folder
	node.Stderr = os.Stderr
	input, _ := node.StdinPipe() // These fail only once the process has started.
	output, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	defer node.Wait()
	defer input.Close()

	decoder := json.NewDecoder(output)
	apitest.Run(t, func(t *testing.T, method string, params []byte) (lines []apitest.Object) {
		fmt.Fprintf(input, `{"id": 1, "method": %q, "params": %s}`+"\n", method, params)
		for {
			var line apitest.Object
			if err := decoder.Decode(&line); err != nil {
				t.Fatal(err)
			}
			lines = append(lines, line)
			if line["result"] != nil || line["error"] != nil {
				return lines
			}
		}
	})
}
