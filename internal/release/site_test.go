package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnyChangeToTheSiteChangesItsServiceWorker(t *testing.T) {
	workerFor := func(style string) string {
		files := siteFiles{serviceWorker: []byte("code"), "index.html": nil, "style.css": []byte(style)}
		if err := files.listInServiceWorker(); err != nil {
			t.Fatal(err)
		}
		return string(files[serviceWorker])
	}
	first := workerFor("red")
	if !strings.Contains(first, `"files":["index.html","style.css"]`) || !strings.HasSuffix(first, "\ncode") {
		t.Errorf("the worker is %q", first)
	}
	if workerFor("red") != first || workerFor("blue") == first {
		t.Error("the worker must change with the files, and only with them")
	}
}

func TestASiteReplacesOnlyAnEarlierSite(t *testing.T) {
	folder := t.TempDir()
	earlier := siteFiles{"tilestar.wasm": nil, "old.js": nil}
	later := siteFiles{"tilestar.wasm": nil}
	for _, files := range []siteFiles{earlier, later} {
		if err := files.write(folder); err != nil {
			t.Fatal(err)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}

	own := filepath.Join(folder, "own.html")
	if err := os.Rename(filepath.Join(folder, "tilestar.wasm"), own); err != nil {
		t.Fatal(err)
	}
	err := later.write(folder)
	if _, statErr := os.Stat(own); err == nil || statErr != nil {
		t.Errorf("another folder was replaced (%v, %v)", err, statErr)
	}
}
