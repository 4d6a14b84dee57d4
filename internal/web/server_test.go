package web

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tilestar/tilestar"
)

const hopeless = `"start": "35 34 33 32 31 30/29 28 27 26 25 24/23 22 21 20 19 18/17 16 15 14 13 12/11 10 9 8 7 6/5 4 3 1 2 0", "optimal": true`

func serve(t *testing.T, limits tilestar.Options) (*Server, string) {
	t.Helper()
	s, err := New(limits, []string{"puzzles.test"})
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || listenErr != nil {
		t.Fatal(err, listenErr)
	}
	ended := make(chan error)
	go func() { ended <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() { <-ended })
	return s, "http://" + listener.Addr().String()
}

func post(ctx context.Context, url, body string, header ...string) (status int, answer string) {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if header != nil {
		if r.Header.Set(header[0], header[1]); header[0] == "Host" {
			r.Host = header[1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestRoutes(t *testing.T) {
	_, url := serve(t, tilestar.Options{TimeLimit: time.Minute, NodeLimit: 200_000, MemoryLimit: 256 << 20})
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"solve", `{"start": "8 6 7/2 5 4/3 0 1"}`, 200, `"length":31,"cost":31,"optimal":true`},
		{"solve", `{"start": [1,3,4,8,0,2,7,6,5], "goal": "snail", "algorithm": "astar", "weight": 1.5, "time": 5}`, 200, `"moves":"RULD"`},
		{"solve", `{"start": [0,1,2,4,5,3], "rows": 2, "cols": 3, "metric": "multi", "all": true}`, 200, `"cost":2,"solutions":\["RRD"\]`},
		{"solve", `{"start": "2 1/3 0"}`, 200, `"status":"unsolvable"`},
		{"solve", `{` + hopeless + `, "nodes": 1e12, "time": 0, "threads": 1000}`, 200, `node limit of 200000 `},
		{"solve", `{` + hopeless + `, "algorithm": "astar", "memory": "1MiB"}`, 200, `memory limit of 1.0 MiB`},
		{"solve", `{` + hopeless + `, "algorithm": "astar", "heuristic": "pdb"}`, 400, `up to 25 cells`},
		{"solve", `{"start": "1 2 3/4 5 5/7 8 0"}`, 400, `tile 5 appears twice`},
		{"solve", `{"start": "server.go"}`, 400, `no board found`},
		{"solve", `{"start": "1 2/0 3", "checkpoint": "saved"}`, 400, `checkpoint.* is not a field`},
		{"solve", `{"start": "1 2/0 3", "algorithm": "greedy", "optimal": true}`, 400, `greedy cannot prove`},
		{"solve", `{"start": "1 2/0 3", "size": "100x100"}`, 400, `up to 2500 cells`},
		{"solve", `[`, 400, `JSON object`},
		{"solve", `{"start": "` + strings.Repeat(" ", maxBodyBytes) + `"}`, 413, `256 KiB`},
		{"watch", `{` + strings.Replace(hopeless, `"optimal": true`, `"algorithm": "beam"`, 1) + `}`, 200, `(?s)^\{"improved":.*\n\{"result":[^\n]*\n$`},
		{"read", `{"start": "134802765"}`, 200, `"solvable":false.*"solvable_goals":\["snail"\].*each digit`},
		{"scramble", `{"size": "2x2", "length": 6, "seed": 1}`, 200, `"start":\[0,3,2,1\]`},
		{"scramble", `{"size": "2x2", "length": 7}`, 400, `the most is 6`},
		{"format", `{"start": "0 1 2/4 5 3", "moves": "RRD", "notation": "tile-runs"}`, 200, `"text":"L2U"`},
		{"trace", `{"start": "1 2/0 3"}`, 200, `"complete":true.*"taken":3,"is_goal":true`},
		{"trace", `{"start": "8 6 7/2 5 4/3 0 1", "algorithm": "iddfs"}`, 200, `"complete":false`},
	} {
		if status, answer := post(t.Context(), url+"/api/"+c.route, c.body); status != c.status || !regexp.MustCompile(c.want).MatchString(answer) {
			t.Errorf("%s %.100s: %d %.300s", c.route, c.body, status, answer)
		}
	}
}

func TestOnlyOurOwnOriginAndKnownHostsAreAnswered(t *testing.T) {
	_, url := serve(t, tilestar.Options{})
	for header, want := range map[[2]string]int{
		{"Origin", url}: 200, {"Origin", "http://other.test"}: 403, {"Origin", "http://127.0.0.1:1"}: 403, {"Origin", "null"}: 403,
		{"Sec-Fetch-Site", "cross-site"}: 403, {"Host", "other.test"}: 403, {"Host", "localhost.other.test"}: 403,
		{"Host", "Puzzles.test:80"}: 200, {"Host", "localhost"}: 200, {"Host", "[::1]:80"}: 200,
	} {
		if status, _ := post(t.Context(), url+"/api/solve", `{"start": "1 2/0 3"}`, header[:]...); status != want {
			t.Errorf("%v: %d, want %d", header, status, want)
		}
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

func TestAFullQueueRefusesHardBoardsAndEmptiesWhenClientsLeave(t *testing.T) {
	s, url := serve(t, tilestar.Options{Threads: 1})
	ctx, leave := context.WithCancel(t.Context())
	for range cap(s.slow.admitted) {
		go post(ctx, url+"/api/solve", "{"+hopeless+"}")
	}
	await(t, "the queue fills", func() bool { return len(s.slow.admitted) == cap(s.slow.admitted) })
	if status, _ := post(ctx, url+"/api/solve", "{"+hopeless+"}"); status != http.StatusTooManyRequests {
		t.Errorf("a hard board gets %d", status)
	}
	await(t, "an easy board is answered", func() bool {
		status, _ := post(ctx, url+"/api/solve", `{"start": "1 2/0 3"}`)
		return status == http.StatusOK
	})
	leave()
	await(t, "the searches end", func() bool { return len(s.slow.admitted) == 0 })
}

func TestASlowClientIsDropped(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a timeout")
	}
	t.Parallel()
	_, url := serve(t, tilestar.Options{})
	connection, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	_ = connection.SetDeadline(time.Now().Add(6 * patience))
	_, _ = io.WriteString(connection, "POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{")
	if line, err := bufio.NewReader(connection).ReadString('\n'); !strings.Contains(line, "408") {
		t.Errorf("the answer is %q (%v)", line, err)
	}
}

// TestThePage runs page.test.js, which drives the page in Chromium.
func TestThePage(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	t.Parallel()
	browser, err := exec.LookPath("chromium")
	if err == nil {
		_, err = os.Stat("node_modules/playwright-core")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf(`it needs chromium on the PATH, and "npm ci" in internal/web: %v`, err)
	}
	_, url := serve(t, tilestar.Options{TimeLimit: time.Minute, MemoryLimit: 512 << 20})
	node := exec.CommandContext(t.Context(), "node", "--test", "page.test.js")
	node.Env = append(os.Environ(), "PAGE="+url, "BROWSER="+browser)
	if output, err := node.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
