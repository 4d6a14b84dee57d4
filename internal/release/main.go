// Command release builds an archive of both commands for each platform, and their checksums.
// Run it in the root of a clone. The version is that of the commit's tag, as Go stamps it.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the `folder` for the archives")
	platforms := flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64", "a `list` of GOOS/GOARCH")
	flag.Parse()
	log.SetFlags(0)
	if err := release(".", *out, strings.Split(*platforms, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(root, out string, platforms []string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range platforms {
		name, archive, err := build(root, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		log.Println(filepath.Join(out, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

func build(root, platform string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "tilestar-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, processor, _ := strings.Cut(platform, "/")
	goTool := func(args ...string) (string, error) {
		c := exec.Command("go", args...)
		c.Dir, c.Env, c.Stderr = root, append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"), os.Stderr
		output, err := c.Output()
		return string(output), err
	}

	folder := filepath.Join(stage, "tilestar")
	if _, err := goTool("build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", folder+string(filepath.Separator), "./cmd/..."); err != nil {
		return "", nil, err
	}
	commands, _ := filepath.Glob(filepath.Join(folder, "*"))
	info, err := buildinfo.ReadFile(commands[0])
	if err != nil {
		return "", nil, err
	}
	if info.Main.Version == "(devel)" {
		return "", nil, errors.New("the version is not known: build from a git clone")
	}
	modules, err := goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}", "./cmd/...")
	if err != nil {
		return "", nil, err
	}
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		return "", nil, err
	}
	if err := addTexts(root, folder, modules+"Go\t"+goRoot); err != nil {
		return "", nil, err
	}

	name = fmt.Sprintf("tilestar-%s-%s-%s", info.Main.Version, system, processor)
	if err := os.Rename(folder, filepath.Join(stage, name)); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = zipped(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

// addTexts adds the manual, and the licences of some modules, each given by a line with its name and its folder.
func addTexts(root, folder, modules string) error {
	files := map[string][]string{
		"README.md": {filepath.Join(root, "README.md")}, "LICENSE": {filepath.Join(root, "LICENSE")},
		"licences/d3.txt": {filepath.Join(root, "internal/web/static/vendor/LICENSES.txt")},
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(modules))) {
		if module, dir, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			name := "licences/" + strings.ReplaceAll(module, "/", "-") + ".txt"
			for _, pattern := range []string{"[Ll][Ii][Cc][Ee][Nn][SsCc][Ee]*", "COPYING*", "NOTICE*"} {
				matches, _ := filepath.Glob(filepath.Join(dir, pattern))
				files[name] = append(files[name], matches...)
			}
		}
	}
	err := errors.Join(os.CopyFS(filepath.Join(folder, "docs"), os.DirFS(filepath.Join(root, "docs"))), os.Mkdir(filepath.Join(folder, "licences"), 0o777))
	for name, sources := range files {
		var text []byte
		for _, source := range sources {
			part, readErr := os.ReadFile(source)
			text, err = append(text, part...), errors.Join(err, readErr)
		}
		if text == nil {
			log.Printf("%s is empty: no licence was found", name)
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), text, 0o666))
	}
	return err
}
