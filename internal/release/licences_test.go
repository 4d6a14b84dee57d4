package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestEveryComponentHasALicenceText(t *testing.T) {
	platforms := runtime.GOOS + "/" + runtime.GOARCH
	if os.Getenv("CI") != "" {
		platforms = releasedPlatforms // The others may need modules that are not downloaded yet.
	}
	for platform := range strings.SplitSeq(platforms, ",") {
		target := newTarget("../..", platform)
		if goRoot, _ := target.runGo("env", "GOROOT"); licenceFiles(goRoot) == nil {
			t.Skip("this copy of Go was installed without its licence, so it cannot build a release")
		}
		folder := t.TempDir()
		if err := target.addLicences(folder); err != nil {
			t.Fatalf("%s: %v", platform, err)
		}
		for name, want := range map[string]string{
			"Go.txt":                          "The Go Authors",
			"Go-fonts.txt":                    "Bigelow & Holmes",
			"d3.txt":                          "Mike Bostock",
			"github.com-spf13-cobra.txt":      "Apache License",
			"github.com-stretchr-testify.txt": "Dave Collins", // This is the author of a package within it.
			"go.temporal.io-sdk.txt":          "MIT License",
			"github.com-nexus-rpc-nexus-proto-annotations.txt": "with no licence text",
		} {
			if text, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(text), want) {
				t.Errorf("%s: %s lacks %q (%v)", platform, name, want, err)
			}
		}
	}
}

func TestAMissingOrEmptyLicenceStopsTheRelease(t *testing.T) {
	empty := filepath.Join(t.TempDir(), "LICENSE")
	if err := os.WriteFile(empty, []byte("\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []component{
		{name: "example.com/missing", version: "v1.0.0"},
		{name: "example.com/empty", version: "v1.0.0", files: []string{empty}},
		{name: "github.com/nexus-rpc/nexus-proto-annotations", version: "v9.9.9"},
	} {
		if _, err := c.licence(); err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s %s: got %v", c.name, c.version, err)
		}
	}
}
