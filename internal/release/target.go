package main

import (
	"debug/buildinfo"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// commands are the packages that an archive holds.
var commands = []string{"./cmd/tilestar", "./cmd/tilestar-cluster"}

var errNoVersion = errors.New("the version is not known: build from a git clone, and not from a linked worktree or a copy")

// A target is a clone, and a platform to build it for.
type target struct {
	root      string
	system    string   // GOOS
	processor string   // GOARCH
	programs  []string // These are the main packages to build.
}

func newTarget(root, platform string) target {
	system, processor, _ := strings.Cut(platform, "/")
	return target{root: root, system: system, processor: processor, programs: commands}
}

// runGo runs the go command for the target, and returns its output without the last newline.
func (t target) runGo(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = t.root
	command.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor, "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

// compile writes the commands to a folder, and returns the version that Go has stamped on them.
func (t target) compile(folder string) (version string, err error) {
	args := []string{"build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", folder + string(filepath.Separator)}
	if _, err := t.runGo(append(args, t.programs...)...); err != nil {
		return "", err
	}
	binary := filepath.Join(folder, "tilestar")
	if t.system == "windows" {
		binary += ".exe"
	}
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", err
	}
	if info.Main.Version == "(devel)" {
		return "", errNoVersion
	}
	return info.Main.Version, nil
}
