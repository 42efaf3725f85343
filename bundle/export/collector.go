package export

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"baton/engine/release"
	"baton/engine/workspace"
)

const (
	prefix   = "OTEL_EXPORTER_OTLP_"
	logsPath = "/v1/logs"
)

// ErrNoEndpoint says that nobody has named a collector. There is no default one.
var ErrNoEndpoint = errors.New("no collector is named")

// Collector is an OTLP/HTTP endpoint, and how to speak to it.
type Collector struct {
	// BatchSize is the most entries in one request, and Retries how often one is sent again.
	BatchSize, Retries int

	// notify is told of each wait, and of the collector's warnings.
	notify   func(message string)
	url      *url.URL
	header   http.Header
	gzip     bool
	client   *http.Client
	resource attributes
	// backoff is the wait before a first retry. It doubles with each.
	backoff time.Duration
}

// settings is the environment, read as OpenTelemetry's exporters read it.
type settings workspace.Env

// get returns the variable for logs or else that for all signals, and its name.
func (s settings) get(suffix string) (value, name string) {
	for _, name = range []string{prefix + "LOGS_" + suffix, prefix + suffix} {
		if value = strings.TrimSpace(s[name]); value != "" {
			break
		}
	}
	return value, name
}

// NewCollector configures a collector from the standard OTEL_* variables.
// endpoint, if given, wins over theirs. Every error is a fault in the settings.
func NewCollector(endpoint string, env workspace.Env, from Origin, notify func(message string)) (*Collector, error) {
	s := settings(env)
	c := &Collector{BatchSize: DefaultBatchSize, Retries: DefaultRetries, notify: notify, backoff: 250 * time.Millisecond}
	var err error
	if c.url, err = s.endpoint(endpoint); err != nil {
		return nil, err
	}
	switch protocol, name := s.get("PROTOCOL"); {
	case protocol == "" || strings.EqualFold(protocol, "http/json"):
	case strings.EqualFold(protocol, "http/protobuf") || endpoint != "":
		notify(fmt.Sprintf("%s is %s, but baton sends http/json, which a collector takes on its HTTP port", name, protocol))
	default:
		return nil, fmt.Errorf("%s is %q, and baton speaks only OTLP over HTTP; give the collector's HTTP port (usually 4318) with --endpoint", name, protocol)
	}
	switch compression, name := s.get("COMPRESSION"); strings.ToLower(compression) {
	case "gzip":
		c.gzip = true
	case "", "none":
	default:
		return nil, fmt.Errorf("%s takes gzip or none, not %q", name, compression)
	}
	var headerErr, clientErr, resourceErr error
	c.header, headerErr = s.header()
	c.client, clientErr = s.client()
	c.resource, resourceErr = s.resource(from)
	return c, errors.Join(headerErr, clientErr, resourceErr)
}

// String returns the collector's address, less what may be a secret.
func (c *Collector) String() string {
	return (&url.URL{Scheme: c.url.Scheme, Host: c.url.Host, Path: c.url.Path}).String()
}

func (s settings) endpoint(given string) (*url.URL, error) {
	value, name := given, "--endpoint"
	if given == "" {
		if value, name = s.get("ENDPOINT"); value == "" {
			return nil, ErrNoEndpoint
		}
	}
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, fmt.Errorf("%s must be an http:// or https:// address, such as https://collector.example.com:4318", name)
	}
	// The variable for logs is a whole address, and the others name the collector.
	if name != prefix+"LOGS_ENDPOINT" {
		u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), logsPath) + logsPath
	}
	u.Path, u.Host = cmp.Or(u.Path, "/"), strings.ToLower(u.Host)
	return u, nil
}

// pairs reads "key=value,key=value". Its error quotes nothing, as a value may be a secret.
func pairs(list, name string) (found [][2]string, err error) {
	for i, item := range strings.Split(list, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		key, value, ok := strings.Cut(item, "=")
		key = strings.TrimSpace(key)
		value, err := url.PathUnescape(strings.TrimSpace(value))
		if !ok || key == "" || strings.ContainsAny(key, " \t\r\n:") || err != nil || strings.ContainsAny(value, "\r\n") {
			return nil, fmt.Errorf("item %d of %s is not key=value, with the value percent-encoded", i+1, name)
		}
		found = append(found, [2]string{key, value})
	}
	return found, nil
}

func (s settings) header() (http.Header, error) {
	header := http.Header{"User-Agent": {"baton-otlp-exporter/" + release.Current().Version}}
	found, err := pairs(s.get("HEADERS"))
	for _, pair := range found {
		header.Set(pair[0], pair[1])
	}
	header.Set("Content-Type", "application/json")
	return header, err
}

func (s settings) resource(from Origin) (attributes, error) {
	var resource attributes
	resource.text("service.name", "baton")
	resource.text("host.name", from.Host)
	resource.text("baton.project", from.Project)
	found, err := pairs(s["OTEL_RESOURCE_ATTRIBUTES"], "OTEL_RESOURCE_ATTRIBUTES")
	for _, pair := range found {
		resource.text(pair[0], pair[1])
	}
	resource.text("service.name", s["OTEL_SERVICE_NAME"])
	return resource, err
}

func (s settings) client() (*http.Client, error) {
	value, name := s.get("TIMEOUT")
	milliseconds, err := strconv.ParseUint(cmp.Or(value, "10000"), 10, 31)
	if err != nil {
		return nil, fmt.Errorf("%s takes a number of milliseconds, not %q", name, value)
	}
	config := &tls.Config{}
	if file, name := s.get("CERTIFICATE"); file != "" {
		pem, err := os.ReadFile(file)
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s: %w", name, cmp.Or(err, fmt.Errorf("%s holds no certificate in PEM", file)))
		}
	}
	certificate, name := s.get("CLIENT_CERTIFICATE")
	if key, keyName := s.get("CLIENT_KEY"); certificate+key != "" {
		pair, err := tls.LoadX509KeyPair(certificate, key)
		if err != nil {
			return nil, fmt.Errorf("%s and %s: %w", name, keyName, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return &http.Client{
		Timeout:   time.Duration(milliseconds) * time.Millisecond,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config},
		// A redirect would take the log and the headers to a host that nobody named.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, nil
}
