package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// licenceName matches the names of the files in which a module states its terms.
var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// withoutLicence lists the versions of modules that are known to come with no licence, and says why each is linked.
// For these an archive states that fact. Any other module without a licence stops the release.
var withoutLicence = map[string]string{
	"github.com/nexus-rpc/nexus-proto-annotations@v0.1.0": "Only tilestar-cluster links it, through go.temporal.io/api.",
}

// A component is other people's work that is built into the commands.
type component struct {
	name    string
	version string   // This is set only for a module.
	files   []string // These hold its licence.
}

// addLicences creates a folder, and writes a file to it for each component.
func (t target) addLicences(folder string) error {
	components, err := t.components()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, c := range components {
		text, err := c.licence()
		if err != nil {
			return err
		}
		name := strings.ReplaceAll(c.name, "/", "-") + ".txt"
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// components lists Go itself, the modules that the commands link, and the files that they embed.
func (t target) components() ([]component, error) {
	goRoot, err := t.runGo("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	imageModule, err := t.runGo("list", "-m", "-f", "{{.Dir}}", "golang.org/x/image")
	if err != nil {
		return nil, err
	}
	modules, err := t.linkedModules()
	if err != nil {
		return nil, err
	}
	return append(modules,
		component{name: "Go", files: licenceFiles(goRoot)},
		component{name: "d3", files: []string{filepath.Join(t.root, "internal/web/static/vendor/LICENSES.txt")}},
		// The font of the pictures has another copyright holder than the module that carries it.
		component{name: "Go-fonts", files: []string{filepath.Join(imageModule, "font/gofont/ttfs/README")}},
	), nil
}

// linkedModules finds the licences in the folder of each linked package, and in those above it within its module.
// A module may hold a copy of someone else's code, with its licence beside it.
func (t target) linkedModules() ([]component, error) {
	listing, err := t.runGo(append([]string{"list", "-deps", "-json=Dir,Module"}, t.programs...)...)
	if err != nil {
		return nil, err
	}
	filesOf := map[module][]string{}
	packages := json.NewDecoder(strings.NewReader(listing))
	for packages.More() {
		var linked struct {
			Dir    string
			Module *module // The standard library has none.
		}
		if err := packages.Decode(&linked); err != nil {
			return nil, err
		}
		if linked.Module == nil || linked.Module.Main {
			continue
		}
		owner := *linked.Module
		for folder := linked.Dir; strings.HasPrefix(folder, owner.Dir); folder = filepath.Dir(folder) {
			filesOf[owner] = append(filesOf[owner], licenceFiles(folder)...)
		}
	}
	var modules []component
	for m, files := range filesOf {
		slices.Sort(files)
		modules = append(modules, component{name: m.Path, version: m.Version, files: slices.Compact(files)})
	}
	return modules, nil
}

// A module is a part of what "go list" prints.
type module struct {
	Path    string
	Version string
	Dir     string
	Main    bool
}

func licenceFiles(folder string) []string {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read gives no files, which is reported later.
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

// licence returns the text to ship for a component, which is never empty.
func (c component) licence() ([]byte, error) {
	var parts [][]byte
	for _, file := range c.files {
		part, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	text := bytes.Join(parts, []byte("\n"))
	if len(bytes.TrimSpace(text)) > 0 {
		return text, nil
	}
	why, known := withoutLicence[c.name+"@"+c.version]
	if !known {
		return nil, fmt.Errorf("no licence was found for %s %s", c.name, c.version)
	}
	return fmt.Appendf(nil, "The authors of %s %s publish it with no licence text.\n%s\n", c.name, c.version, why), nil
}
