package endian

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyLittleEndianProcessorsBuild(t *testing.T) {
	isBigEndian := map[string]bool{
		"mips": true, "mips64": true, "ppc64": true, "s390x": true,
		"386": false, "amd64": false, "arm64": false, "mips64le": false, "ppc64le": false, "riscv64": false,
	}
	for processor, wantRefusal := range isBigEndian {
		build := exec.Command("go", "build", ".")
		build.Env = append(os.Environ(), "GOARCH="+processor)
		output, err := build.CombinedOutput()
		failed := err != nil
		explained := strings.Contains(string(output), "tilestar supports only little-endian processors")
		if failed != wantRefusal || explained != wantRefusal {
			t.Errorf("%s: %v\n%s", processor, err, output)
		}
	}
}

func TestTheLibraryImportsThisPackage(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "github.com/tilestar/tilestar").Output()
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(imports), "/internal/platform/endian\n") {
		t.Error("the library would build on a big-endian processor")
	}
}
