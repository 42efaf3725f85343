package wire

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestARequestCarriesNoSecrets(t *testing.T) {
	environ := []string{"HOME=/home/dev", "ANTHROPIC_API_KEY=k", "BATON_API_KEY=k", "BATON_KEY_PASSWORD=p", "BATON_ROLE=r", "CLAUDE_PROJECT_DIR=/repo"}
	sent, err := NewRequest([]string{"hook", "guard"}, "/repo", environ, strings.NewReader("{\x00}"))
	if want := []string{"HOME=/home/dev", "BATON_ROLE=r", "CLAUDE_PROJECT_DIR=/repo"}; err != nil || !reflect.DeepEqual(sent.Env, want) {
		t.Fatalf("got %q, %v", sent.Env, err)
	}
	if got, err := ReadRequest(bytes.NewReader(sent.Encode())); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v; want %+v", got, err, sent)
	}
}

func TestOnlyAWholeReplyCounts(t *testing.T) {
	sent := Response{Exit: 2, Stdout: []byte("out"), Stderr: []byte("err")}
	message := sent.Encode()
	for size := range len(message) {
		if got, err := ReadResponse(bytes.NewReader(message[:size])); err == nil {
			t.Errorf("%d bytes of %d gave %+v", size, len(message), got)
		}
	}
	if got, err := ReadResponse(bytes.NewReader(message)); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARequestKeepsItsIDWhenTriedAgain(t *testing.T) {
	request := func(environ ...string) Request {
		r, _ := NewRequest(nil, "/repo", environ, strings.NewReader(""))
		return r
	}
	first, other := request(), request()
	again := request(RetryVariable + "=" + first.ID)
	if first.ID == other.ID || first.Retry || again.ID != first.ID || !again.Retry {
		t.Errorf("got %+v, %+v and, again, %+v", first, other, again)
	}
	if got, err := ReadRequest(bytes.NewReader(first.Encode())); err != nil || got.Args != nil || got.Env != nil {
		t.Errorf("empty lists came back as %+v, %v", got, err)
	}
}

func TestMayBeRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ago := func(d time.Duration) int64 { return time.Now().Add(-d).UnixNano() }
		for r, want := range map[*Request]bool{
			{}: false, {Retry: true}: true, {Made: ago(time.Second)}: false, {Made: ago(time.Second + 1)}: true,
		} {
			if r.MayBeRepeated() != want {
				t.Errorf("%+v: want %v", r, want)
			}
		}
	})
}

func TestGetenv(t *testing.T) {
	r := Request{Env: []string{"A", "HOME", "HOMES=1", "PATH=2", "HOME=3=4"}}
	if home, none := r.Getenv("HOME"), r.Getenv("USER"); home != "3=4" || none != "" {
		t.Errorf("got %q and %q", home, none)
	}
}

func TestMalformedMessages(t *testing.T) {
	for name, message := range map[string][]byte{
		"too few fields":    encode([]byte{0}, nil),
		"no exit code":      encode(nil, nil, nil),
		"an overlong field": {0, 0, 0, 5, 0, 0, 0, 2, 0},
		"an overlong whole": encode([]byte{0}, make([]byte, maxMessage-12), nil),
	} {
		if _, err := ReadResponse(bytes.NewReader(message)); !errors.Is(err, errMalformed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := ReadResponse(bytes.NewReader(encode([]byte{0}, make([]byte, maxMessage-13), nil))); err != nil {
		t.Errorf("the longest message: %v", err)
	}
	if _, err := ReadRequest(strings.NewReader("")); !errors.Is(err, io.EOF) {
		t.Errorf("no message: got %v", err)
	}
}

func TestPrint(t *testing.T) {
	var stdout, stderr strings.Builder
	response := Response{Exit: 2, Stdout: []byte("out"), Stderr: []byte("err")}
	if exit := response.Print(&stdout, &stderr); exit != 2 || stdout.String() != "out" || stderr.String() != "err" {
		t.Errorf("got %d, %q, %q", exit, &stdout, &stderr)
	}
	(&Response{}).Print(nil, nil) // silence touches neither stream
}
