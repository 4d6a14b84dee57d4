package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// stagePackage writes the files of the npm package to a folder, and returns their version.
func (t target) stagePackage(folder string) (version string, err error) {
	for _, name := range []string{"src", "example"} {
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(filepath.Join(t.root, npmSources, name))); err != nil {
			return "", err
		}
	}
	version, err = t.compileEngine(filepath.Join(folder, "src"))
	if err != nil {
		return "", err
	}
	for to, from := range map[string]string{"README.md": "docs/javascript.md", "LICENSE": "LICENSE"} {
		if err := copyFile(filepath.Join(folder, to), filepath.Join(t.root, from)); err != nil {
			return "", err
		}
	}
	if err := t.addLicences(filepath.Join(folder, "licences")); err != nil {
		return "", err
	}
	return version, t.addManifest(folder, version)
}

// addManifest writes package.json, with a version and without what only serves work on the package.
func (t target) addManifest(folder, version string) error {
	text, err := os.ReadFile(filepath.Join(t.root, npmSources, "package.json"))
	if err != nil {
		return err
	}
	// The values stay as they are written, because the order of the conditions in "exports" matters.
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	delete(fields, "scripts")
	delete(fields, "devDependencies")
	fields["version"] = json.RawMessage(`"` + npmVersion(version) + `"`)
	text, err = json.MarshalIndent(fields, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "package.json"), append(text, '\n'), 0o666)
}

// npmVersion returns a version of a Go module as npm writes it. Both follow Semantic Versioning.
func npmVersion(version string) string { return strings.TrimPrefix(version, "v") }
