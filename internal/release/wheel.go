package main

// A wheel is a zip file of a Python package. This one also holds the command, as a script for pip to put on
// the PATH. The formats are those of https://packaging.python.org/specifications/binary-distribution-format/.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const pythonSources = "bindings/python/tilestar"

// wheelPlatforms has the tags of each platform. The command is linked statically, so on Linux any
// C library will do. The version of macOS is the oldest that Go 1.26 supports.
var wheelPlatforms = map[string][]string{
	"linux/amd64":   {"manylinux2014_x86_64", "manylinux_2_17_x86_64", "musllinux_1_1_x86_64"},
	"linux/arm64":   {"manylinux2014_aarch64", "manylinux_2_17_aarch64", "musllinux_1_1_aarch64"},
	"darwin/amd64":  {"macosx_12_0_x86_64"},
	"darwin/arm64":  {"macosx_12_0_arm64"},
	"windows/amd64": {"win_amd64"},
}

// wheelMetadata is the start of the file METADATA, and wants the version.
const wheelMetadata = `Metadata-Version: 2.4
Name: tilestar
Version: %s
Summary: A solver for sliding-tile puzzles
Project-URL: Source, https://github.com/tilestar/tilestar
Requires-Python: >=3.10
Classifier: Programming Language :: Python :: 3
Classifier: Topic :: Games/Entertainment :: Puzzle Games
Classifier: Typing :: Typed
Description-Content-Type: text/markdown
`

// wheelTags returns nil for a platform that gets no wheel.
func (t target) wheelTags() []string { return wheelPlatforms[t.system+"/"+t.processor] }

// buildWheel returns the target's wheel, and the name for its file.
func (t target) buildWheel() (name string, wheel []byte, err error) {
	stage, err := os.MkdirTemp("", "tilestar-wheel")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	// The folder of the scripts gets its final name once the version is known.
	data := filepath.Join(stage, "data")
	t.programs = []string{"./cmd/tilestar"}
	moduleVersion, err := t.compile(filepath.Join(data, "scripts"))
	if err != nil {
		return "", nil, err
	}
	version, err := pythonVersion(moduleVersion)
	if err != nil {
		return "", nil, err
	}
	distribution := "tilestar-" + version
	if err := os.Rename(data, filepath.Join(stage, distribution+".data")); err != nil {
		return "", nil, err
	}
	if err := t.addPythonSources(filepath.Join(stage, "tilestar")); err != nil {
		return "", nil, err
	}
	if err := t.addDistInfo(filepath.Join(stage, distribution+".dist-info"), version); err != nil {
		return "", nil, err
	}
	wheel, err = zipWheel(os.DirFS(stage), distribution)
	return fmt.Sprintf("%s-py3-none-%s.whl", distribution, strings.Join(t.wheelTags(), ".")), wheel, err
}

func (t target) addPythonSources(folder string) error {
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(t.root, pythonSources))); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(folder, "__pycache__"))
}

// addDistInfo writes the files that describe a wheel, but for its RECORD.
func (t target) addDistInfo(folder, version string) error {
	licences := filepath.Join(folder, "licenses")
	if err := t.addLicences(licences); err != nil {
		return err
	}
	ownLicence, licenceErr := os.ReadFile(filepath.Join(t.root, "LICENSE"))
	manual, manualErr := os.ReadFile(filepath.Join(t.root, "docs/python.md"))
	others, listErr := os.ReadDir(licences)
	if err := errors.Join(licenceErr, manualErr, listErr); err != nil {
		return err
	}

	metadata := fmt.Sprintf(wheelMetadata, version) + "License-File: LICENSE\n"
	for _, file := range others {
		metadata += "License-File: " + file.Name() + "\n"
	}
	metadata += "\n" + string(manual)
	description := "Wheel-Version: 1.0\nGenerator: tilestar\nRoot-Is-Purelib: false\n"
	for _, tag := range t.wheelTags() {
		description += "Tag: py3-none-" + tag + "\n"
	}
	return errors.Join(
		os.WriteFile(filepath.Join(licences, "LICENSE"), ownLicence, 0o666),
		os.WriteFile(filepath.Join(folder, "METADATA"), []byte(metadata), 0o666),
		os.WriteFile(filepath.Join(folder, "WHEEL"), []byte(description), 0o666),
	)
}
