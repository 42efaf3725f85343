package export

import (
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/engine/audit"
	"baton/engine/hint"
	"baton/engine/workspace"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newLog returns a log that rotates every few entries.
func newLog(t *testing.T, entries int) audit.Log {
	log := audit.At(filepath.Join(t.TempDir(), "log.jsonl"), workspace.Env{audit.SizeVariable: "2KB"})
	grow(t, log, slices.Repeat([]string{"ls"}, entries)...)
	return log
}

func grow(t *testing.T, log audit.Log, commands ...string) {
	for _, command := range commands {
		must(t, log.Append(t.Context(), audit.Entry{
			EventType: audit.EventDecision, Decision: "deny", ToolName: "Bash", Timestamp: audit.Time{Time: time.Unix(1e9, 0)},
			Call: &audit.Call{Command: command}, Findings: []audit.Finding{{Rule: "files.wipe"}},
		}, audit.AppendOptions{}))
	}
}

// fake is a collector on the loopback address. It gives its scripted answers first, and then accepts.
type fake struct {
	*httptest.Server
	script   []http.HandlerFunc
	requests []*http.Request
	raw      string
	accepted []string
	notices  []string
}

func newFake(t *testing.T, script ...http.HandlerFunc) *fake {
	f := &fake{script: script}
	f.Server = httptest.NewServer(f)
	t.Cleanup(f.Close)
	return f
}

func (f *fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := io.Reader(r.Body)
	if r.Header.Get("Content-Encoding") == "gzip" {
		body, _ = gzip.NewReader(body)
	}
	raw, _ := io.ReadAll(body)
	turn := len(f.requests)
	if f.requests, f.raw = append(f.requests, r), string(raw); turn < len(f.script) && f.script[turn] != nil {
		f.script[turn](w, r)
		return
	}
	var got request
	_ = json.Unmarshal(raw, &got)
	for _, record := range got.ResourceLogs[0].ScopeLogs[0].LogRecords {
		f.accepted = append(f.accepted, record.Body.Text)
	}
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func (f *fake) send(t *testing.T, log audit.Log, env workspace.Env) (Sent, error) {
	c, err := NewCollector(f.URL, env, Origin{"laptop", "app"}, func(notice string) { f.notices = append(f.notices, notice) })
	must(t, err)
	c.BatchSize, c.Retries, c.backoff = 4, 2, time.Millisecond
	return c.Send(t.Context(), log, false, time.Now)
}

// wantChain checks that the collector has each entry once and in order, by verifying its copy.
func (f *fake) wantChain(t *testing.T, entries int64) {
	t.Helper()
	report, err := audit.Verify(t.Context(), strings.NewReader(strings.Join(f.accepted, "\n")), audit.Head{})
	if must(t, err); !report.Intact || report.Entries != entries {
		t.Fatalf("the collector has %d entries (%v), want %d", report.Entries, report.Fault, entries)
	}
}

func TestEachCollectorResumesAcrossRotations(t *testing.T) {
	log, first, second := newLog(t, 10), newFake(t, nil, answer(400, `{"message":"no"}`)), newFake(t)
	if sent, err := first.send(t, log, nil); sent.Entries != 4 || err == nil || !strings.Contains(err.Error(), `400 Bad Request: "no"`) {
		t.Fatalf("got %+v, %v", sent, err)
	}
	grow(t, log, "a", "b", "c", "d", "e")
	for _, want := range []int64{11, 0} {
		if sent, err := first.send(t, log, nil); sent.Entries != want || sent.Earlier != 15-want || err != nil {
			t.Fatalf("got %+v, %v", sent, err)
		}
	}
	first.wantChain(t, 15)
	_, err := second.send(t, log, nil)
	must(t, err)
	second.wantChain(t, 15)

	must(t, os.Remove(log.Path()))
	_, err = first.send(t, log, nil)
	if !strings.Contains(hint.Of(err), "--from-start") {
		t.Errorf("got %v for a log that was cut", err)
	}
}

func TestWhatIsRetried(t *testing.T) {
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	for name, test := range map[string]struct {
		script   []http.HandlerFunc
		requests int
		fails    string
	}{
		"429 and 502":   {[]http.HandlerFunc{answer(429, ""), answer(502, "")}, 3, ""},
		"503 and 504":   {[]http.HandlerFunc{answer(503, "", "Retry-After", "0"), answer(504, "")}, 3, ""},
		"no answer":     {[]http.HandlerFunc{hangUp}, 2, ""},
		"too large":     {[]http.HandlerFunc{answer(413, "")}, 3, ""},
		"not for ever":  {slices.Repeat([]http.HandlerFunc{answer(503, "")}, 3), 3, "503"},
		"a long wait":   {[]http.HandlerFunc{answer(429, "", "Retry-After", "3600")}, 1, "wait of 1h0m0s"},
		"until a date":  {[]http.HandlerFunc{answer(503, "", "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT")}, 1, "asks for a wait"},
		"500":           {[]http.HandlerFunc{answer(500, "")}, 1, "500"},
		"401":           {[]http.HandlerFunc{answer(401, "")}, 1, "401"},
		"a redirect":    {[]http.HandlerFunc{answer(302, "", "Location", "/login")}, 1, "302"},
		"a sign-in box": {[]http.HandlerFunc{answer(200, "<html>Sign in")}, 1, "web page"},
	} {
		t.Run(name, func(t *testing.T) {
			log, f := newLog(t, 2), newFake(t, test.script...)
			_, err := f.send(t, log, nil)
			if len(f.requests) != test.requests || (err == nil) != (test.fails == "") || !strings.Contains(fmt.Sprint(err), test.fails) {
				t.Errorf("got %d requests and %v", len(f.requests), err)
			}
			_, err = f.send(t, log, nil)
			must(t, err)
			f.wantChain(t, 2)
		})
	}
}

func TestAPartialSuccessIsToldAndNotRepeated(t *testing.T) {
	log := newLog(t, 9)
	f := newFake(t, answer(200, `{"partialSuccess":{"rejectedLogRecords":"2","errorMessage":"too old"}}`), answer(200, `{"partialSuccess":{"rejectedLogRecords":1}}`))
	sent, err := f.send(t, log, nil)
	must(t, err)
	again, err := f.send(t, log, nil)
	if must(t, err); sent.Entries != 6 || sent.Rejected != 3 || again.Entries != 0 || !strings.Contains(f.notices[0], `2 of entries 1 to 4: "too old"`) {
		t.Errorf("got %+v, then %+v, and %q", sent, again, f.notices)
	}
}

func TestTheRequestFollowsTheStandardVariables(t *testing.T) {
	f := &fake{}
	f.Server = httptest.NewTLSServer(f)
	defer f.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	must(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: f.Certificate().Raw}), 0o600))
	_, err := f.send(t, newLog(t, 1), workspace.Env{
		prefix + "HEADERS": "x-team=other", prefix + "LOGS_HEADERS": "x-team = a%20b+c=,x-site=lab", prefix + "COMPRESSION": "gzip",
		prefix + "CERTIFICATE": authority, "OTEL_SERVICE_NAME": "guard", "OTEL_RESOURCE_ATTRIBUTES": "service.name=other,team=pay",
	})
	must(t, err)
	r := f.requests[0]
	got := []string{r.Method, r.URL.Path, r.Header.Get("Content-Type"), r.Header.Get("Content-Encoding"), r.Header.Get("X-Team"), r.Header.Get("X-Site")}
	if !slices.Equal(got, []string{"POST", "/v1/logs", "application/json", "gzip", "a b+c=", "lab"}) {
		t.Errorf("got %q", got)
	}
	for _, want := range []string{
		`{"resourceLogs":[{"resource":{"attributes":[{"key":"host.name","value":{"stringValue":"laptop"}}`,
		`{"key":"team","value":{"stringValue":"pay"}},{"key":"service.name","value":{"stringValue":"guard"}}]}`,
		`"scopeLogs":[{"scope":{"name":"baton.audit"},"logRecords":[{"timeUnixNano":"1000000000000000000"`,
		`"severityNumber":17,"severityText":"ERROR","eventName":"baton.hook_decision"`,
		`{"key":"baton.rules","value":{"arrayValue":{"values":[{"stringValue":"files.wipe"}]}}}`,
	} {
		if !strings.Contains(f.raw, want) {
			t.Errorf("%s\nlacks %s", f.raw, want)
		}
	}
}

func TestSettings(t *testing.T) {
	const all, logs, base = prefix + "ENDPOINT", prefix + "LOGS_ENDPOINT", "https://example.com"
	for want, env := range map[string]workspace.Env{
		"no collector":              {all: " "},
		base + "/otel/v1/logs":      {all: "https://user:hidden@example.com/otel/?key=hidden"},
		base + "/in":                {all: "https://example.org", logs: base + "/in"},
		"http:// or https://":       {all: "example.com:4318"},
		"only OTLP over HTTP":       {all: base, prefix + "PROTOCOL": "grpc"},
		"item 2 of":                 {all: base, prefix + "HEADERS": "a=b,Authorization: hidden"},
		"milliseconds":              {all: base, prefix + "TIMEOUT": "10s"},
		"gzip or none":              {all: base, prefix + "COMPRESSION": "zstd"},
		prefix + "CLIENT_KEY: open": {all: base, prefix + "CLIENT_KEY": "nowhere.pem"},
	} {
		c, err := NewCollector("", env, Origin{}, nil)
		got := fmt.Sprint(err)
		if err == nil {
			got = c.String()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "hidden") {
			t.Errorf("%v: got %q, want %q", env, got, want)
		}
	}
}

func TestStoredPlaces(t *testing.T) {
	log := audit.At("../../engine/audit/testdata/format1.jsonl", nil)
	s := sending{file: "testdata/version1.json"}
	must(t, s.resume())
	left := 0
	for _, err := range log.RecordsAfter(s.at.Bookmark) {
		must(t, err)
		left++
	}
	if s.sent.Earlier != 2 || left != 4 {
		t.Errorf("%d entries were sent, and %d lines are left", s.sent.Earlier, left)
	}
	s.file = filepath.Join(t.TempDir(), "newer.json")
	must(t, os.WriteFile(s.file, []byte(`{"version":2}`), 0o600))
	if err := s.resume(); !strings.Contains(fmt.Sprint(err), "upgrade baton") {
		t.Errorf("got %v", err)
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	for command, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", "  =1": "'  =1", "＝1": "'＝1", `"=1"`: `'"=1"`,
		"\t=1": `\t=1`, "a\r\n=1": `a\r\n=1`, "a;=1": "a;'=1", "\x1b[2J": `\x1b[2J`, `ls -l "a,b"; x=1`: `ls -l "a,b"; x=1`,
	} {
		log := newLog(t, 0)
		grow(t, log, command)
		var out strings.Builder
		_, err := CSV(t.Context(), &out, log, audit.Filter{})
		must(t, err)
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if must(t, err); len(rows) != 2 || rows[1][slices.Index(rows[0], "subject")] != want {
			t.Errorf("%q gives %q", command, rows)
		}
	}
}
