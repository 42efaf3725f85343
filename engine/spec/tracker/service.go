package tracker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"baton/engine/hint"
	"baton/engine/retry"
	"baton/engine/text"
)

const (
	retries      = 3
	requestLimit = 30 * time.Second
	maxReply     = 32 << 20
)

// firstWait is the pause after a first failure. It doubles with each.
var firstWait = 500 * time.Millisecond

// A service is one host's JSON API.
type service struct {
	name   string
	base   *url.URL
	header http.Header
	// login says which token was sent, or how to send one.
	login  string
	notify func(string)
}

func (s *service) fail(next, format string, args ...any) error {
	return hint.With(fmt.Errorf("%s at %s %s", s.name, s.base.Host, fmt.Sprintf(format, args...)), next)
}

const tryLater = "try again later; what was imported is kept, and importing again never duplicates"

// passing is a failure after which another try may work. asked is the wait that the service named.
func (s *service) passing(asked time.Duration, format string, args ...any) error {
	next := tryLater
	if asked > retry.MaxWait {
		next = fmt.Sprintf("try again in %s; %s", asked.Round(time.Second), s.login)
	}
	return retry.Passing(s.fail(next, format, args...), asked)
}

func (s *service) owns(u *url.URL) bool {
	return u.Scheme == s.base.Scheme && strings.EqualFold(u.Host, s.base.Host)
}

// get decodes the JSON at u into out, and tries again after a failure that may pass.
func (s *service) get(ctx context.Context, u *url.URL, out any) (header http.Header, err error) {
	err = retry.Do(ctx, retries, firstWait, s.notify, func() (err error) {
		header, err = s.try(ctx, u, out)
		return err
	})
	return header, err
}

func (s *service) try(ctx context.Context, u *url.URL, out any) (http.Header, error) {
	client := &http.Client{Timeout: requestLimit, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if !s.owns(next.URL) || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	reply, err := client.Do((&http.Request{Method: http.MethodGet, URL: u, Header: s.header}).WithContext(ctx))
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if failed.Timeout() { // it has had its time
			return nil, s.fail(tryLater, "could not be reached: %v", failed.Err)
		}
		return nil, s.passing(0, "could not be reached: %v", failed.Err)
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxReply+1))
	if failure := s.refusal(reply, body); failure != nil {
		return nil, failure
	}
	body = bytes.TrimSpace(text.Decode(body))
	switch {
	case err != nil:
		return nil, s.passing(0, "cut its reply short: %v", err)
	case len(body) > maxReply:
		return nil, s.fail("", "sent a reply of over %d MiB", maxReply>>20)
	case len(body) == 0:
		return nil, s.passing(0, "sent an empty reply")
	case body[0] == '<':
		return nil, s.fail(s.login, "sent a web page in place of JSON, as it does to ask for a sign-in")
	case !json.Valid(body):
		return nil, s.passing(0, "sent a reply that is cut short, or is not JSON")
	}
	if err := json.Unmarshal(body, out); err != nil {
		return nil, s.fail("check the address", "sent JSON of another shape than its API has: %v", err)
	}
	return reply.Header, nil
}

// refusal explains a status other than success.
func (s *service) refusal(reply *http.Response, body []byte) error {
	var said struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(body, &said) // an error's body is often not JSON
	status := reply.StatusCode
	answer := strings.TrimSuffix(fmt.Sprintf("%d %s: %s", status, http.StatusText(status), text.Line(text.Clip(said.Message, 200))), ": ")
	after, told := waitAskedFor(reply.Header)
	switch {
	case status == http.StatusTooManyRequests,
		status == http.StatusForbidden && (told || strings.Contains(strings.ToLower(said.Message), "rate limit")):
		if !told {
			after = retry.MaxWait + time.Second // GitHub asks for at least a minute
		}
		return s.passing(after, "is limiting the rate of requests (%s)", answer)
	case status >= http.StatusInternalServerError:
		return s.passing(after, "failed (%s)", answer)
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return s.fail(s.login, "refused access (%s)", answer)
	case status == http.StatusNotFound, status == http.StatusGone:
		return s.fail("check the name, and note that a private one looks the same; "+s.login, "has no such item (%s)", answer)
	case status >= http.StatusBadRequest:
		return s.fail("", "refused the request (%s)", answer)
	case status >= http.StatusMultipleChoices:
		return s.fail(s.login, "redirected to %q, as it does to ask for a sign-in; baton does not follow to another host",
			hostOf(reply.Header.Get("Location")))
	}
	return nil
}

// waitAskedFor reads Retry-After, or else the reset time of a spent quota.
func waitAskedFor(header http.Header) (time.Duration, bool) {
	if wait, told := retry.After(header); told {
		return wait, true
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
		return time.Until(time.Unix(reset, 0)), true
	}
	return 0, false
}
