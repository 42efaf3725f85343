package export

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"baton/engine/retry"
	"baton/engine/text"
)

const maxReply = 1 << 20

// refusal is an answer that another try would get again.
type refusal struct {
	error
	status int
}

// post sends a request, and sends it again for as long as OTLP allows that.
func (c *Collector) post(ctx context.Context, r request) (answer reply, err error) {
	body, err := c.encode(r)
	if err != nil {
		return reply{}, err
	}
	err = retry.Do(ctx, c.Retries, c.backoff, c.notify, func() (err error) {
		answer, err = c.postOnce(ctx, body)
		return err
	})
	return answer, err
}

func (c *Collector) encode(r request) ([]byte, error) {
	if !c.gzip {
		return json.Marshal(r)
	}
	var body bytes.Buffer
	zipped := gzip.NewWriter(&body)
	err := errors.Join(json.NewEncoder(zipped).Encode(r), zipped.Close())
	return body.Bytes(), err
}

func (c *Collector) postOnce(ctx context.Context, body []byte) (answer reply, _ error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	if req.Header = c.header.Clone(); c.gzip {
		req.Header.Set("Content-Encoding", "gzip")
	}
	resp, err := c.client.Do(req)
	if wrapped, ok := errors.AsType[*url.Error](err); ok { // which quotes the address, secrets and all
		err = fmt.Errorf("%s did not answer: %w", c, wrapped.Err)
		if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
			return answer, err
		}
		return answer, retry.Passing(err, 0)
	}
	defer resp.Body.Close()
	raw, err := io.ReadAll(io.LimitReader(resp.Body, maxReply))
	unreadable := json.Unmarshal(raw, &answer) != nil
	switch {
	case resp.StatusCode/100 != 2:
		return answer, c.refused(resp, answer.Message)
	case err != nil:
		return answer, retry.Passing(fmt.Errorf("%s broke off its answer: %w", c, err), 0)
	case unreadable && len(raw) > 0 && strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html"):
		return answer, fmt.Errorf("%s answered with a web page, so it is no OTLP collector", c)
	}
	return answer, nil
}

func (c *Collector) refused(resp *http.Response, message string) error {
	err := fmt.Errorf("%s answered %s", c, resp.Status)
	if message != "" {
		err = fmt.Errorf("%w: %q", err, text.Clip(message, 300))
	}
	switch resp.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		wait, _ := retry.After(resp.Header)
		if wait > retry.MaxWait {
			err = fmt.Errorf("%w, and asks for a wait of %s", err, wait.Round(time.Second))
		}
		return retry.Passing(err, wait)
	}
	return refusal{err, resp.StatusCode}
}
