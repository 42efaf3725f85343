package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"baton/engine/hint"
	"baton/engine/release"
	"baton/engine/workspace"
)

// DefaultTimeout is how long a registry may stay silent.
const DefaultTimeout = 20 * time.Second

// Client reaches OCI registries, with the logins in Docker's credential store.
type Client struct {
	Workspace *workspace.Workspace
	// PlainHTTP does without TLS, as is always done on loopback.
	PlainHTTP bool
	// Timeout bounds a silence, not a transfer; DefaultTimeout if zero.
	Timeout time.Duration
	// Progress, if set, hears of each part of a layer that is sent or received.
	Progress func(done, total int64)
}

func (c Client) timeout() time.Duration { return cmp.Or(c.Timeout, DefaultTimeout) }

// isReference reports whether what a user typed starts with a registry's host.
func isReference(s string) bool {
	host, _, ok := strings.Cut(strings.TrimPrefix(s, "oci://"), "/")
	return ok && !strings.HasPrefix(host, ".") && (host == "localhost" || strings.ContainsAny(host, ".:"))
}

// referenceAdvice names the likely slip in a reference that does not parse.
func referenceAdvice(ref string) string {
	const example = "registry.example.com/packs/payments:1.0.0"
	if scheme, _, ok := strings.Cut(ref, "://"); ok && scheme != "oci" {
		return "leave out " + scheme + "://, as in " + example
	}
	if ref != strings.ToLower(ref) {
		return "write it in lower case, like " + example
	}
	return "give the registry's host and then a path, like " + example
}

func (c Client) repository(ref string) (*remote.Repository, error) {
	repo, err := remote.NewRepository(strings.TrimPrefix(ref, "oci://"))
	if err != nil || !isReference(ref) {
		return nil, hint.With(fmt.Errorf("%q is not a registry's reference", ref), referenceAdvice(ref))
	}
	host := (&url.URL{Host: repo.Reference.Registry}).Hostname()
	repo.PlainHTTP = c.PlainHTTP || host == "localhost" || net.ParseIP(host).IsLoopback()
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: c.dial}
	client := &auth.Client{Client: &http.Client{Transport: transport}, Cache: auth.NewCache()}
	client.SetUserAgent(release.UserAgent())
	if ws := c.Workspace; ws.Home != "" || ws.Env["DOCKER_CONFIG"] != "" {
		config := filepath.Join(cmp.Or(ws.Env["DOCKER_CONFIG"], filepath.Join(ws.Home, ".docker")), "config.json")
		store, err := credentials.NewStore(config, credentials.StoreOptions{})
		if err != nil {
			return nil, fmt.Errorf("reading the logins for the registry %s: %w", repo.Reference.Registry, err)
		}
		client.Credential = credentials.Credential(store)
	}
	repo.Client = client
	return repo, nil
}

func (c Client) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: c.timeout()}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatient{conn, c.timeout()}, nil
}

// An impatient connection fails once no byte has moved either way for a while.
type impatient struct {
	net.Conn
	patience time.Duration
}

func (c impatient) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.patience)) // on a closed connection, Read fails too
	return c.Conn.Read(p)
}

func (c impatient) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.patience))
	return c.Conn.Write(p)
}

// explain names the registry in an error of its own, and says what to do.
func (c Client) explain(repo *remote.Repository, err error) error {
	if err == nil {
		return nil
	}
	host, status := repo.Reference.Registry, 0
	if response, ok := errors.AsType[*errcode.ErrorResponse](err); ok {
		status = response.StatusCode
	}
	network, _ := errors.AsType[*net.OpError](err)
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || errors.Is(err, auth.ErrBasicCredentialNotFound):
		return hint.With(fmt.Errorf("the registry %s wants a login that may use %s: %w", host, repo.Reference.Repository, err), "run docker login "+host)
	case status == http.StatusNotFound || errors.Is(err, errdef.ErrNotFound):
		return hint.With(fmt.Errorf("the registry %s does not have %s: not found", host, repo.Reference), "check the name and the tag")
	case errors.Is(err, content.ErrMismatchedDigest):
		return fmt.Errorf("the registry %s sent a layer that was altered: %w", host, err)
	case errors.Is(err, http.ErrSchemeMismatch):
		return hint.With(fmt.Errorf("the registry %s does not speak TLS", host), "add --plain-http if that is meant")
	case network != nil && network.Timeout():
		return hint.With(fmt.Errorf("the registry %s timed out: it was silent for %s", host, c.timeout()), "try again, or wait longer with --timeout")
	case network != nil:
		return hint.With(fmt.Errorf("the registry %s cannot be reached: %w", host, network), "check its address, and that it is up")
	}
	return fmt.Errorf("the registry %s: %w", host, err)
}
