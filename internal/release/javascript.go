package main

// The npm package and the site share one engine, which is cmd/tilestar-wasm.

import (
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

const (
	wasmCommand = "./cmd/tilestar-wasm"
	npmSources  = "bindings/js"
)

// stampedVersion finds the main module's version in a program. Package buildinfo cannot read WebAssembly.
var stampedVersion = regexp.MustCompile(`\nmod\t[^\t]+\t(v[^\t]+)\t`)

// releaseJavaScript writes the npm package and the site to the folder out, and the package's checksum to sums.
func releaseJavaScript(root, out string, sums io.Writer) error {
	stage, err := os.MkdirTemp("", "tilestar-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	// The tarball of an npm package holds one folder, by this name.
	folder := filepath.Join(stage, "package")
	t := newTarget(root, "js/wasm")
	t.programs = []string{wasmCommand}
	version, err := t.stagePackage(folder)
	if err != nil {
		return err
	}
	tarball, err := tarred(os.DirFS(stage))
	if err != nil {
		return err
	}
	name := fmt.Sprintf("tilestar-%s.tgz", npmVersion(version))
	if err := os.WriteFile(filepath.Join(out, name), tarball, 0o666); err != nil {
		return err
	}
	log.Println(filepath.Join(out, name))
	fmt.Fprintf(sums, "%x  %s\n", sha256.Sum256(tarball), name)

	site := filepath.Join(out, "site")
	if err := writeSite(root, folder, site); err != nil {
		return err
	}
	log.Println(site)
	return nil
}

// compileEngine writes the engine to a folder, with the script that starts it, which has to come from the same
// version of Go. It returns the version that Go has stamped on the engine.
func (t target) compileEngine(folder string) (version string, err error) {
	path := filepath.Join(folder, "tilestar.wasm")
	if _, err := t.runGo("build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", path, wasmCommand); err != nil {
		return "", err
	}
	goRoot, err := t.runGo("env", "GOROOT")
	if err != nil {
		return "", err
	}
	if err := copyFile(filepath.Join(folder, "wasm_exec.js"), filepath.Join(goRoot, "lib/wasm/wasm_exec.js")); err != nil {
		return "", err
	}
	engine, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	match := stampedVersion.FindSubmatch(engine)
	if match == nil {
		return "", errNoVersion
	}
	return string(match[1]), nil
}

func copyFile(to, from string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o666)
}
