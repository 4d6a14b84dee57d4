// Command release builds an archive and a wheel for each platform, the npm package, their checksums, and the site.
// Run it in the root of a clone. The version is that of the commit's tag, as Go stamps it.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const releasedPlatforms = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64"

func main() {
	out := flag.String("out", "dist", "the `folder` for the archives")
	platforms := flag.String("platforms", releasedPlatforms, "a `list` of GOOS/GOARCH")
	flag.Parse()
	log.SetFlags(0)
	if err := release(".", *out, strings.Fields(strings.ReplaceAll(*platforms, ",", " "))); err != nil {
		log.Fatal(err)
	}
}

// release builds the clone at root, and writes the archives and their checksums to the folder out.
func release(root, out string, platforms []string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range platforms {
		t := newTarget(root, platform)
		builds := []func() (string, []byte, error){t.buildArchive}
		if t.wheelTags() != nil {
			builds = append(builds, t.buildWheel)
		}
		for _, build := range builds {
			name, content, err := build()
			if err != nil {
				return fmt.Errorf("%s: %w", platform, err)
			}
			path := filepath.Join(out, name)
			if err := os.WriteFile(path, content, 0o666); err != nil {
				return err
			}
			log.Println(path)
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), name)
		}
	}
	if err := releaseJavaScript(root, out, &sums); err != nil {
		return fmt.Errorf("js/wasm: %w", err)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o666)
}
