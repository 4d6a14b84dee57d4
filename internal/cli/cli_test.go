package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on the PATH as tilestar.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tilestar": func() { os.Exit(Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TILESTAR_CACHE", filepath.Join(env.WorkDir, "cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "status N ARGS..." runs tilestar and requires the exit status N.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				if err := ts.Exec("tilestar", args[1:]...); err != nil {
					status = err.(*exec.ExitError).ExitCode()
				}
				if strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d, want %s", status, args[0])
				}
			},
		},
	})
}

// Every line of a help text or a page that begins with "tilestar" must run, unless it takes minutes.
func TestExamplesRun(t *testing.T) {
	var text strings.Builder
	for _, command := range []string{"", "solve", "scramble", "check", "apply", "hint", "compare", "render", "serve", "bench", "hw1", "mp1", "tables build", "tables list", "tables verify", "tables clean"} {
		var help strings.Builder
		Run(append(strings.Fields(command), "--help"), nil, &help, &help)
		_, examples, found := strings.Cut(help.String(), "Examples:")
		if !found {
			t.Errorf("%q has no examples", command)
		}
		text.WriteString(examples)
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		content, _ := os.ReadFile(page)
		text.Write(content)
	}

	t.Chdir(t.TempDir())
	t.Setenv("TILESTAR_CACHE", "cache")
	board := []byte("3 1 2\n4 7 5\n0 6 8\n")
	if err := errors.Join(os.WriteFile(mp1Input, board, 0o666), os.WriteFile("boards.txt", board, 0o666)); err != nil {
		t.Fatal(err)
	}
	words, slow := regexp.MustCompile(`"[^"]*"|\S+`), regexp.MustCompile(`bench|serve|build [456]x| > `)
	inTables := regexp.MustCompile("`(tilestar [^`]*(?:\"|\\.txt|--length)[^`]*)`").ReplaceAllString(text.String(), "\n $1\n")
	for _, line := range regexp.MustCompile(`(?m)^(?: +|\$ )tilestar ([a-z].*)$`).FindAllStringSubmatch(inTables, -1) {
		args := words.FindAllString(line[1], -1)
		for i := range args {
			args[i] = strings.Trim(args[i], `"`)
		}
		var output strings.Builder
		if !slow.MatchString(line[1]) && Run(args, strings.NewReader(""), &output, &output) != exitSolved {
			t.Errorf("%s fails:\n%s", line[0], &output)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Setenv("TILESTAR_CACHE", t.TempDir())
	const input = "id\tstart\n=1+1\t1 2 0 3\n\x1b[2J\u009b\u202e\t1 2 0 3\n\x1b\t\x1b]0;x\n"
	for _, f := range resultFormats() {
		var output strings.Builder
		Run([]string{"solve", "--format", string(f)}, strings.NewReader(input), &output, &output)
		if strings.ContainsAny(output.String(), "\x1b\u009b\u202e") || f == csvFormat && !strings.Contains(output.String(), "\n'=1+1,") {
			t.Errorf("%s prints %q", f, &output)
		}
	}
}

func TestAJobsNameIsPlainAndShort(t *testing.T) {
	for name, want := range map[string]bool{
		"korf-1.a_b": true, strings.Repeat("é", 100): true, strings.Repeat("a", 101): false,
		"": false, "-a": false, "a b": false, "a/b": false, "a\n": false,
	} {
		if err := checkName("a name", name); (err == nil) != want {
			t.Errorf("%q: %v", name, err)
		}
	}
}

// Every command pays for what packages do before main, and a 3x3 takes only milliseconds.
func TestPackagesAllocateLittleAtStart(t *testing.T) {
	command := exec.CommandContext(t.Context(), "tilestar", "--version")
	command.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	output, err := command.CombinedOutput()
	packages := regexp.MustCompile(`(?m)^init (\S*tilestar\S*) .* (\d+) bytes`).FindAllStringSubmatch(string(output), -1)
	if err != nil || packages == nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, match := range packages {
		if size, _ := strconv.Atoi(match[2]); size > 1<<20 {
			t.Errorf("%s allocates %d bytes before main", match[1], size)
		}
	}
}
