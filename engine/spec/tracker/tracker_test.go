package tracker

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"baton/engine/hint"
	"baton/engine/workspace"
)

func TestMain(m *testing.M) {
	firstWait = time.Millisecond
	m.Run()
}

const oneIssue = `{"number": 12, "node_id": "I_1", "title": "Add search", "body": null, "user": {"login": "kim"}}`

// A reply is what a stand-in server answers once.
type reply struct {
	status  int
	body    string
	headers []string
}

// standIn answers with each reply in turn, and then the last again. "$SELF" in a header is its own address.
func standIn(t *testing.T, replies ...reply) (server *httptest.Server, seen *[]*http.Request) {
	t.Helper()
	seen = new([]*http.Request)
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := replies[min(len(*seen), len(replies)-1)]
		*seen = append(*seen, r)
		for pair := range slices.Chunk(answer.headers, 2) {
			w.Header().Set(pair[0], strings.ReplaceAll(pair[1], "$SELF", "http://"+r.Host))
		}
		w.WriteHeader(answer.status)
		_, _ = w.Write([]byte(answer.body))
	}))
	t.Cleanup(server.Close)
	return server, seen
}

func fetchAll(t *testing.T, q Query) (items []Item, notes []string, err error) {
	t.Helper()
	q.Notify = func(message string) { notes = append(notes, message) }
	for item, err := range Fetch(t.Context(), q) {
		if err != nil {
			return items, notes, err
		}
		items = append(items, item)
	}
	return items, notes, nil
}

func TestFailuresSayWhatHappened(t *testing.T) {
	soon := fmt.Sprint(time.Now().Add(time.Hour).Unix())
	for name, c := range map[string]struct {
		reply      reply
		says, hint string
		requests   int
	}{
		"401":            {reply{401, `{"message": "Bad credentials"}`, nil}, "refused access (401 Unauthorized: Bad credentials)", "was sent: check", 1},
		"403":            {reply{403, `{"message": "Forbidden\u001b[2J"}`, nil}, `Forbidden\x1b[2J`, "was sent: check", 1},
		"404":            {reply{404, `{"message": "Not Found"}`, nil}, "has no such item", "a private one looks the same", 1},
		"429, long":      {reply{429, "", []string{"Retry-After", "3600"}}, "limiting the rate", "try again in 1h0m0s", 1},
		"429, for ever":  {reply{429, "", []string{"Retry-After", "0"}}, "(tried 4 times)", "try again later", 4},
		"spent quota":    {reply{403, "", []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", soon}}, "limiting the rate", "try again in ", 1},
		"secondary":      {reply{403, `{"message": "You have exceeded a secondary rate limit"}`, nil}, "limiting the rate", "try again in 1m1s", 1},
		"5xx":            {reply{502, "<html>", nil}, "failed (502 Bad Gateway) (tried 4 times)", "try again later", 4},
		"cut connection": {reply{200, `{"number":`, []string{"Content-Length", "500"}}, "cut its reply short", "try again later", 4},
		"cut JSON":       {reply{200, `{"number":`, nil}, "cut short, or is not JSON", "try again later", 4},
		"empty":          {reply{200, "", nil}, "sent an empty reply", "try again later", 4},
		"other JSON":     {reply{200, `{}`, nil}, "sent JSON that is not a", "check the address", 1},
		"sign-in page":   {reply{203, "\r\n<!DOCTYPE html><title>Sign In</title>", nil}, "a web page in place of JSON", "was sent: check", 1},
	} {
		for _, ref := range []string{"acme/shop#12", "12"} {
			t.Run(name+" "+ref, func(t *testing.T) {
				server, seen := standIn(t, c.reply)
				env := workspace.Env{"GITHUB_API_URL": server.URL, "GITHUB_TOKEN": "t", "AZURE_DEVOPS_ORG": server.URL + "/acme", "AZURE_DEVOPS_PAT": "t"}
				items, _, err := fetchAll(t, Query{Ref: ref, Env: env})
				failure, ok := errors.AsType[hint.Hinter](err)
				if !ok || len(items) > 0 || len(*seen) != c.requests {
					t.Fatalf("got %v, %v after %d requests", items, err, len(*seen))
				}
				if !strings.Contains(err.Error(), c.says) || !strings.Contains(err.Error(), hostOf(server.URL)) || !strings.Contains(failure.Hint(), c.hint) {
					t.Errorf("got %q with the hint %q", err, failure.Hint())
				}
			})
		}
	}
}

func TestItWaitsAsToldAndGoesOn(t *testing.T) {
	server, seen := standIn(t, reply{429, "", []string{"Retry-After", "1"}}, reply{503, "", nil}, reply{200, oneIssue, nil})
	items, notes, err := fetchAll(t, Query{Ref: "Acme/Shop#12", Env: workspace.Env{"GITHUB_API_URL": server.URL, "GH_TOKEN": "t"}})
	host := hostOf(server.URL)
	want := Item{Tracker: "github", Key: host + "/acme/shop#12", Name: "Acme/Shop#12", NodeID: host + "/I_1", Author: "kim", Title: "Add search"}
	if err != nil || !slices.Equal(items, []Item{want}) || len(notes) != 2 || !strings.HasSuffix(notes[0], "trying again in 1s") {
		t.Fatalf("got %+v, %q, %v", items, notes, err)
	}
	r := (*seen)[2]
	if r.URL.Path != "/repos/Acme/Shop/issues/12" || r.Header.Get("Authorization") != "Bearer t" || r.Header.Get("X-GitHub-Api-Version") == "" {
		t.Errorf("sent %s with %v", r.URL, r.Header)
	}
}

func TestThreePagesWithPullRequests(t *testing.T) {
	page := func(n int, link string) reply {
		body := fmt.Sprintf(`[{"number": %d, "title": "a"}, {"number": 9%[1]d, "title": "b", "pull_request": {"url": "u"}}]`, n)
		return reply{200, body, []string{"Link", link}}
	}
	first, second := page(1, `<$SELF/p2>; rel="next", <$SELF/p3>; rel="last"`), page(2, `<$SELF/p1>; rel="prev", <$SELF/p3>; rel="next"`)
	elsewhere, leaked := standIn(t, page(3, ""))
	for name, c := range map[string]struct {
		replies []reply
		items   int
		says    string
	}{
		"whole":             {[]reply{first, second, page(3, `<$SELF/p2>; rel="prev"`)}, 3, "left out: 3"},
		"the last fails":    {[]reply{first, second, {500, "", nil}}, 2, "page 3 of acme/shop"},
		"a link leaves":     {[]reply{page(1, "<"+elsewhere.URL+`>; rel="next"`)}, 1, "on another host"},
		"a redirect leaves": {[]reply{{302, "", []string{"Location", elsewhere.URL}}}, 0, "does not follow to another host"},
	} {
		server, seen := standIn(t, c.replies...)
		items, notes, err := fetchAll(t, Query{Ref: "acme/shop", Label: "good & ready", Env: workspace.Env{"GITHUB_API_URL": server.URL}})
		if said := fmt.Sprint(notes, err); len(items) != c.items || !strings.Contains(said, c.says) || len(*leaked) > 0 {
			t.Errorf("%s: got %v; %s", name, items, said)
		}
		if label := (*seen)[0].URL.Query().Get("labels"); label != "good & ready" {
			t.Errorf("%s: asked for the label %q", name, label)
		}
	}
}

// No request is made here: the test looks at what would be sent.
func TestATokenGoesOnlyToItsOwnHost(t *testing.T) {
	tokens := []string{"GITHUB_TOKEN=public", "GH_ENTERPRISE_TOKEN=enterprise", "AZURE_DEVOPS_PAT=p"}
	const azure = "Basic OnA="
	for _, c := range []struct{ ref, variable, api, sent string }{
		{"acme/shop#1", "", "https://api.github.com", "Bearer public"},
		{"https://www.GitHub.com/acme/shop/issues/1#issuecomment-5", "GH_HOST=git.example.com", "https://api.github.com", "Bearer public"},
		{"https://git.example.com/acme/shop/issues/1", "", "https://git.example.com/api/v3", ""},
		{"https://git.example.com/acme/shop/issues/1", "GH_HOST=git.example.com", "https://git.example.com/api/v3", "Bearer enterprise"},
		{"https://git.example.com:444/acme/shop/issues/1", "GH_HOST=git.example.com", "https://git.example.com:444/api/v3", ""},
		{"https://github.com@example.com/acme/shop/issues/1", "", "https://example.com/api/v3", ""},
		{"acme/shop#1", "GITHUB_API_URL=https://git.example.com/api/v3", "https://git.example.com/api/v3", "Bearer public"},
		{"https://github.com/acme/shop/issues/1", "GITHUB_API_URL=https://git.example.com/api/v3", "https://api.github.com", ""},
		{"acme/shop#1", "GH_HOST=acme.ghe.com", "https://api.acme.ghe.com", "Bearer enterprise"},
		{"AB#7", "AZURE_DEVOPS_ORG=acme", "https://dev.azure.com/acme", azure},
		{"https://dev.azure.com/acme/My%20Shop/_workitems/edit/7/", "", "https://dev.azure.com/acme", azure},
		{"https://acme.visualstudio.com/shop/_boards/board/t/x?workitem=7", "", "https://acme.visualstudio.com", azure},
		{"https://example.com/tfs/main/shop/_workitems/edit/7", "AZURE_DEVOPS_ORG=acme", "https://example.com/tfs/main", ""},
		{"https://example.com/tfs/main/shop/_workitems/edit/7", "AZURE_DEVOPS_ORG=https://example.com/tfs/main", "https://example.com/tfs/main", azure},
		{"https://dev.azure.com/acme/shop/_workitems/edit/7", "AZURE_DEVOPS_ORG=https://example.com/tfs/main", "https://dev.azure.com/acme", ""},
	} {
		q := Query{Env: workspace.Environ(append([]string{c.variable}, tokens...))}
		var s *service
		if org, _, _, err := parseAzure(c.ref, q.Env); err == nil {
			s = newAzure(org, q)
		} else if r, err := parseGitHub(c.ref, q.Env); err == nil {
			s = newGitHub(r.api, q)
		} else {
			t.Fatalf("%s: %v", c.ref, err)
		}
		if s.base.String() != c.api || s.header.Get("Authorization") != c.sent {
			t.Errorf("%s with %s: %s gets %q", c.ref, c.variable, s.base, s.header.Get("Authorization"))
		}
	}
	if _, err := parseGitHub("http://git.example.com/acme/shop/issues/1", nil); err == nil {
		t.Error("a token could travel without TLS")
	}
}

func TestAWorkItemIsTheSameByURLAndByID(t *testing.T) {
	server, seen := standIn(t, reply{200, `{"id": 7, "multilineFieldsFormat": {"Microsoft.VSTS.Common.AcceptanceCriteria": "markdown"}, "fields": {
		"System.Title": "Refunds", "System.CreatedBy": {"uniqueName": "kim@example.com"},
		"System.Description": "<div>Let <b>staff</b> refund.</div>", "Microsoft.VSTS.Common.AcceptanceCriteria": "- a <b"}}`, nil})
	env := workspace.Env{"AZURE_DEVOPS_ORG": server.URL + "/acme/", "AZURE_DEVOPS_PROJECT": "My Shop"}
	want := Item{
		Tracker: "azure-devops", Key: hostOf(server.URL) + "/acme#7", Name: "acme#7", URL: server.URL + "/acme/My%20Shop/_workitems/edit/7",
		Author: "kim@example.com", Title: "Refunds", Body: "Let staff refund.\n\n## Acceptance criteria\n\n- a <b",
	}
	for i, ref := range []string{"7", want.URL} {
		items, _, err := fetchAll(t, Query{Ref: ref, Env: env})
		if err != nil || !slices.Equal(items, []Item{want}) || (*seen)[i].RequestURI != "/acme/My%20Shop/_apis/wit/workitems/7?api-version=7.0" {
			t.Errorf("%s: got %+v, %v from %s", ref, items, err, (*seen)[i].RequestURI)
		}
	}
}

func TestPlainText(t *testing.T) {
	for source, want := range map[string]string{
		"<p>a &lt;b&gt;&nbsp;&amp;\n  c</p><p>d<br>e</p>":                     "a <b> & c\n\nd\ne",
		"Do:<ul><li><div>one</div></li><li>two</li></ul>":                     "Do:\n- one\n- two",
		`<a href="https://example.com/a">see</a> <img src="x" alt="a chart">`: "see (https://example.com/a) [image: a chart]",
		"<style>p{}</style><script>x()</script><pre>if a {\n  b\n}</pre>":     "if a {\n  b\n}",
		"<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr>":   "a | b\n1 | 2",
		`<div>pass<span>word</span></div><div style="display:none">sly</div>`: "password\nsly",
	} {
		if got := plainText(source); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestTheHintNamesTheVariableThatWouldWork(t *testing.T) {
	env := workspace.Env{"GITHUB_API_URL": "https://git.example.com/api/v3"}
	for ref, want := range map[string]string{
		"acme/shop#1":                           "set GITHUB_TOKEN",
		"https://github.com/acme/shop/issues/1": "unset GITHUB_API_URL",
	} {
		r, err := parseGitHub(ref, env)
		if err != nil {
			t.Fatal(err)
		}
		if login := newGitHub(r.api, Query{Env: env}).login; !strings.Contains(login, want) {
			t.Errorf("%s: %s", ref, login)
		}
	}
}
