package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// newProxy returns an endpoint on loopback, not yet started, that passes calls on to the server.
// Each call first goes through before, which may delay it.
func (b *testbed) newProxy(before func(*http.Request)) *httptest.Server {
	var plainHTTP2 http.Protocols
	plainHTTP2.SetUnencryptedHTTP2(true)
	silent := log.New(io.Discard, "", 0)

	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: b.address})
	forward.Transport = &http.Transport{Protocols: &plainHTTP2}
	forward.ErrorLog = silent
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		before(r)
		forward.ServeHTTP(w, r)
	}))
	proxy.Config.ErrorLog = silent
	proxy.Config.Protocols = new(plainHTTP2)
	proxy.Config.Protocols.SetHTTP2(true)
	proxy.EnableHTTP2 = true
	b.Cleanup(proxy.Close)
	return proxy
}

// startProxy starts a proxy without TLS, and returns its address.
func (b *testbed) startProxy(before func(*http.Request)) string {
	proxy := b.newProxy(before)
	proxy.Start()
	return proxy.Listener.Addr().String()
}

func isCallOf(method string, r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/"+method) }

func TestHeartbeatsReachASlowServer(t *testing.T) {
	b := serve(t)
	slowServer := b.startProxy(func(r *http.Request) {
		if isCallOf("RecordActivityTaskHeartbeat", r) {
			time.Sleep(2 * time.Second)
		}
	})
	b.submitHardWithSlice(8 * time.Second)
	worker := b.run("worker", "--memory", "1", "--threads", "1", "--address", slowServer)
	task := b.awaitRunningTask("hard", func(task *taskInfo) bool {
		return hasProgress(task) || strings.Contains(worker.stderr.String(), "eartbeat")
	})
	if !hasProgress(task) || task.GetAttempt() != 1 {
		t.Errorf("the task is %v, and the worker says: %s", task, &worker.stderr)
	}
}

// newCertificate writes NAME.pem and NAME.key. The certificate signs itself, and names the host temporal.test.
func (b *testbed) newCertificate(name string) (tls.Certificate, *x509.CertPool) {
	public, private, err := ed25519.GenerateKey(nil)
	b.check(err)
	template := &x509.Certificate{DNSNames: []string{"temporal.test"}, NotAfter: time.Now().Add(time.Hour)}
	template.Subject.CommonName = name
	certificateDER, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	b.check(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	b.check(err)

	certificatePEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificateDER})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})
	b.write(name+".pem", string(certificatePEM))
	b.write(name+".key", string(keyPEM))

	certificate, err := tls.X509KeyPair(certificatePEM, keyPEM)
	b.check(err)
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(certificatePEM)
	return certificate, pool
}

const tlsProfiles = `
[profile.good.tls]
server_name = "temporal.test"
server_ca_cert_path = "server.pem"
client_cert_path = "client.pem"
client_key_path = "client.key"

[profile.unknown-authority.tls]
server_name = "temporal.test"
server_ca_cert_path = "client.pem"

[profile.wrong-name.tls]
server_name = "other.test"
server_ca_cert_path = "server.pem"

[profile.no-certificate.tls]
server_name = "temporal.test"
server_ca_cert_path = "server.pem"

[profile.no-tls]
`

func TestTLSWithAClientCertificate(t *testing.T) {
	b := serve(t)
	serverCertificate, _ := b.newCertificate("server")
	_, trustedClients := b.newCertificate("client")
	b.write(".config/temporalio/temporal.toml", tlsProfiles)
	proxy := b.newProxy(func(*http.Request) {})
	proxy.TLS = &tls.Config{
		Certificates: []tls.Certificate{serverCertificate},
		ClientAuth:   tls.RequireAndVerifyClientCert,
		ClientCAs:    trustedClients,
	}
	proxy.StartTLS()
	address := proxy.Listener.Addr().String()

	b.run("worker", "--address", address, "--profile", "good")
	solve := b.run("solve", "8 6 7/2 5 4/3 0 1", "--format", "json", "--address", address, "--profile", "good")
	got := decodeOne[result](t, solve.wait(0))
	if got.Length != 31 || !got.Optimal {
		t.Errorf("got %+v", got)
	}

	for _, c := range []struct{ profile, address, want string }{
		{profile: "unknown-authority", address: address, want: "certificate signed by unknown authority"},
		{profile: "wrong-name", address: address, want: "valid for temporal.test, not other.test"},
		{profile: "no-certificate", address: address, want: "TEMPORAL_TLS_CLIENT_CERT_PATH"},
		{profile: "no-tls", address: address, want: "TEMPORAL_TLS=true"},
		{profile: "good", address: b.address, want: "TEMPORAL_TLS=false"},
	} {
		status := b.run("status", "a", "--address", c.address, "--profile", c.profile)
		status.wait(4)
		if !strings.Contains(status.stderr.String(), c.want) {
			t.Errorf("with the profile %s, status says: %s", c.profile, &status.stderr)
		}
	}
}

func TestStatusDoesNotCallABusyJobWaiting(t *testing.T) {
	b := serve(t)
	var dropAnswers atomic.Bool
	proxy := b.startProxy(func(r *http.Request) {
		isAnswer := isCallOf("RespondQueryTaskCompleted", r)
		if isAnswer && dropAnswers.Load() {
			<-r.Context().Done()
		}
	})
	b.submitHardWithSlice(time.Minute)
	b.run("worker", "--memory", "1", "--threads", "1", "--address", proxy)
	b.awaitRunningTask("hard", func(task *taskInfo) bool {
		return time.Since(task.GetLastStartedTime().AsTime()) > 2*time.Second // so it has the long slice
	})
	dropAnswers.Store(true)

	p := b.run("status", "hard", "--format", "json")
	b.awaitNote(p, "slow to answer")
	dropAnswers.Store(false)
	got := decodeOne[status](t, p.wait(0))
	if got.State != "running" || got.Workers != 1 || strings.Contains(p.stderr.String(), "no worker") {
		t.Errorf("got %+v: %s", got, &p.stderr)
	}
}
