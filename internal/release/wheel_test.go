package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAVersionGetsItsFormForPython(t *testing.T) {
	for version, want := range map[string]string{
		"v1.2.3":                               "1.2.3",
		"v1.2.3+dirty":                         "1.2.3+dirty",
		"v1.2.3-rc.1":                          "1.2.3rc1",
		"v1.2.3-beta02":                        "1.2.3b2",
		"v1.2.3-alpha":                         "1.2.3a0",
		"v0.0.0-20260102030405-012345678901":   "0.0.0.dev20260102030405+g012345678901",
		"v1.2.4-0.20260102030405-abcdef012345": "1.2.4.dev20260102030405+gabcdef012345",
		"v1.2.3-rc.1.0.20260102030405-abcdef012345": "1.2.3rc1.post0.dev20260102030405+gabcdef012345",
		"v0.0.0-20260102030405-abcdef012345+dirty":  "0.0.0.dev20260102030405+gabcdef012345.dirty",
		"v1.2.3-nightly": "",
	} {
		if got, err := pythonVersion(version); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %q and %v, want %q", version, got, err, want)
		}
	}
}

func TestEveryReleasedPlatformHasAWheel(t *testing.T) {
	for platform := range strings.SplitSeq(releasedPlatforms, ",") {
		if newTarget(".", platform).wheelTags() == nil {
			t.Errorf("%s has no tags", platform)
		}
	}
}

func TestAWheelRecordsItsFilesAndItsScriptCanRun(t *testing.T) {
	wheel, err := zipWheel(fstest.MapFS{"p/a,b.py": {}, "p-1.data/scripts/p": {Data: []byte("abc")}}, "p-1")
	if err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(wheel), int64(len(wheel)))
	if err != nil {
		t.Fatal(err)
	}
	const want = `"p/a,b.py",sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0
p-1.data/scripts/p,sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3
p-1.dist-info/RECORD,,
`
	if record, _ := fs.ReadFile(files, "p-1.dist-info/RECORD"); string(record) != want {
		t.Errorf("the record is %s", record)
	}
	if files.File[0].Mode() != 0o644 || files.File[1].Mode() != 0o755 {
		t.Errorf("the modes are %v and %v", files.File[0].Mode(), files.File[1].Mode())
	}
}
