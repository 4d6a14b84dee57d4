package cli

// What the command leaves on the disk when it is killed, runs twice at once, or cannot write.

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestTablesSurviveAKilledBuildAndARace(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds large tables")
	}
	t.Parallel()
	dir := t.TempDir()
	command := []string{"tables", "build", "4x4", "--memory", "500MB"}
	killed := start(t, dir, command...)
	killed.waitForFile("cache/*k8*.lock")
	killed.signal(syscall.SIGKILL)
	killed.requireExit(endedBySignal)
	if whole := filesLike(dir, "cache/*k8*.pdb"); whole != nil {
		t.Errorf("a killed build left %v", whole)
	}

	first := start(t, dir, command...)
	second := start(t, dir, command...)
	first.requireExit(exitSolved)
	second.requireExit(exitSolved)
	if !strings.Contains(first.stderr.String()+second.stderr.String(), "waiting for another process") {
		t.Error("neither process waited for the other")
	}
	if leftovers := filesLike(dir, "cache/*.pdb.*"); leftovers != nil {
		t.Errorf("%v stayed behind", leftovers)
	}
	r := start(t, dir, "solve", hardest4x4, "--optimal", "--format", "json").requireExit(exitSolved)[0]
	if r.Length != hardest4x4Moves {
		t.Errorf("got %+v", r)
	}
}

func TestProcessesMayCleanOneCacheAtOnce(t *testing.T) {
	dir := t.TempDir()
	for range 5 {
		start(t, dir, "tables", "build", "4x3", "--memory", "1MB").requireExit(exitSolved)
		running := []*process{
			start(t, dir, "tables", "verify"),
			start(t, dir, "tables", "clean"),
			start(t, dir, "tables", "clean"),
		}
		for _, p := range running {
			p.requireExit(exitSolved)
		}
	}
}

func TestAFullDiskIsANote(t *testing.T) {
	dir := t.TempDir()
	output, notes := runScript(t, dir, `ulimit -f 1; exec tilestar solve 724506831 --algorithm astar --heuristic pdb`)
	if !strings.Contains(notes, "cannot be saved") || !strings.Contains(output, "20 moves") {
		t.Errorf("it prints\n%s%s", notes, output)
	}
	if files := filesLike(dir, "cache/*"); files != nil {
		t.Errorf("it leaves %v", files)
	}
}

func TestAClosedPipeSavesTheCheckpoint(t *testing.T) {
	dir := t.TempDir()
	_, notes := runScript(t, dir, `yes "0 1 2/4 5 3/7 8 6" | tilestar solve --checkpoint saved | head -1`)
	if strings.Contains(notes, "tilestar:") {
		t.Errorf("it complains: %s", notes)
	}
	files := filesLike(dir, "saved*")
	if len(files) != 1 || filepath.Base(files[0]) != "saved" {
		t.Errorf("it leaves %v", files)
	}
}

func TestEveryCommandEndsAlikeWhenItsOutputFails(t *testing.T) {
	reader, closedPipe := newPipe(t)
	reader.Close()
	fullDisk, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer fullDisk.Close()

	for _, command := range []string{
		"solve 867254301", "check 867254301", "apply 867254301 U", "render 867254301", "hint 867254301",
		"scramble", "tables list", "bench", "--help", "--version",
	} {
		for _, output := range []*os.File{closedPipe, fullDisk} {
			p := newProcess(t, t.TempDir(), "tilestar", strings.Fields(command)...)
			p.Stdout = output
			p.start().requireExit(exitFailure)
			complains := strings.Contains(p.stderr.String(), "tilestar:")
			if complains != (output == fullDisk) {
				t.Errorf("%s > %s says %q", command, output.Name(), &p.stderr)
			}
		}
	}
}

func TestAPictureIsWrittenWholeOrNotAtAll(t *testing.T) {
	output, _ := runScript(t, t.TempDir(), `
		echo old > a.png
		(ulimit -f 1; tilestar render 867254301 -o a.png)
		echo $?
		cat a.png

		ln -s a.png link.svg
		tilestar render 867254301 -o link.svg
		head -c 4 a.png; echo
		ls`)
	if output != "4\nold\n<svg\na.png\nlink.svg\n" {
		t.Errorf("got %q", output)
	}
}
