package tracker

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"baton/engine/release"
	"baton/engine/workspace"
)

const (
	publicGitHub = "github.com"
	// maxPages bounds an import by label, at 100 issues a page.
	maxPages = 50
)

type issue struct {
	Number int    `json:"number"`
	NodeID string `json:"node_id"`
	URL    string `json:"html_url"`
	Title  string `json:"title"`
	Body   string `json:"body"`
	User   struct {
		Login string `json:"login"`
	} `json:"user"`
	// PullRequest is set on a pull request, which the API lists among the issues.
	PullRequest *struct{} `json:"pull_request"`
}

// A repository is one on some GitHub, with the number of an issue in it, if any.
type repository struct {
	api                 *url.URL
	owner, name, number string
}

func parseGitHub(ref string, env workspace.Env) (r repository, err error) {
	address := cmp.Or(env["GITHUB_API_URL"], apiOf("https", cmp.Or(hostOf(env["GH_HOST"]), publicGitHub)))
	path, shape := ref, `^([\w.-]+)/([\w.-]+)(?:#(\d+))?$`
	if strings.Contains(ref, "://") {
		page, err := parseURL(ref)
		if err != nil {
			return r, err
		}
		if hostOf(address) != page.Host {
			address = apiOf(page.Scheme, strings.TrimPrefix(page.Host, "www."))
		}
		path, shape = page.Path, `^/([\w.-]+)/([\w.-]+?)(?:\.git|/issues|/(?:issues|pull)/(\d+))?$`
	}
	match := regexp.MustCompile(shape).FindStringSubmatch(path)
	if match == nil || strings.Trim(match[1], ".") == "" || strings.Trim(match[2], ".") == "" {
		return r, badRef("%q is neither a file that exists, a GitHub issue nor an Azure DevOps work item", ref)
	}
	r.owner, r.name, r.number = match[1], match[2], match[3]
	r.api, err = parseURL(address)
	return r, err
}

// apiOf returns the API of a GitHub: on a host of its own in the cloud, and under a path on a server.
func apiOf(scheme, host string) string {
	if host == publicGitHub || strings.HasSuffix(host, ".ghe.com") {
		return "https://api." + host
	}
	return scheme + "://" + host + "/api/v3"
}

// homeOfToken returns the host that GITHUB_TOKEN is for.
func homeOfToken(env workspace.Env) string {
	return cmp.Or(hostOf(env["GITHUB_API_URL"]), "api."+publicGitHub)
}

// gitHubToken returns the name of the variable that holds the token for an API's host, if one does.
// The variables mean what they do to the gh command and in GitHub Actions.
func gitHubToken(host string, env workspace.Env) string {
	var names []string
	named := hostOf(env["GH_HOST"])
	if named != "" && named != publicGitHub && host == hostOf(apiOf("https", named)) {
		names = append(names, "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
	}
	if host == homeOfToken(env) || host == "api."+named {
		names = append(names, "GH_TOKEN", "GITHUB_TOKEN")
	}
	for _, name := range names {
		if env[name] != "" {
			return name
		}
	}
	return ""
}

func newGitHub(api *url.URL, q Query) *service {
	s := &service{name: "GitHub", base: api, notify: q.Notify, header: http.Header{
		"Accept": {"application/vnd.github+json"}, "X-Github-Api-Version": {"2022-11-28"}, "User-Agent": {release.UserAgent()},
	}}
	home := homeOfToken(q.Env)
	switch variable := gitHubToken(api.Host, q.Env); {
	case variable != "":
		s.header.Set("Authorization", "Bearer "+strings.TrimSpace(q.Env[variable]))
		s.login = "the token in " + variable + " was sent: check that it is valid and may read issues"
	case api.Host == home:
		s.login = "no token was sent: set GITHUB_TOKEN"
	case api.Host == "api."+publicGitHub:
		s.login = "no token was sent, as GITHUB_TOKEN is for " + home + ": unset GITHUB_API_URL if it is for " + publicGitHub
	default:
		s.login = fmt.Sprintf("no token was sent: set GH_ENTERPRISE_TOKEN, and GH_HOST=%s", strings.TrimPrefix(api.Host, "api."))
	}
	return s
}

func fetchGitHub(ctx context.Context, q Query, yield func(Item) bool) error {
	r, err := parseGitHub(q.Ref, q.Env)
	switch {
	case err != nil:
		return err
	case r.number == "" && q.Label == "":
		return badRef("%q is no file that exists, and as a repository it needs an issue's number or a label", q.Ref)
	case r.number != "" && q.Label != "":
		return badRef("a label goes with a repository, but %q is one issue", q.Ref)
	}
	s, issues := newGitHub(r.api, q), r.api.JoinPath("/repos", r.owner, r.name, "issues")
	issues.Path = "/" + strings.TrimPrefix(issues.Path, "/")
	if q.Label != "" {
		issues.RawQuery = url.Values{"labels": {q.Label}, "state": {"open"}, "per_page": {"100"}, "direction": {"asc"}}.Encode()
		return r.list(ctx, s, issues, yield)
	}
	var one issue
	if _, err := s.get(ctx, issues.JoinPath(r.number), &one); err != nil {
		return fmt.Errorf("%s: %w", q.Ref, err)
	}
	if one.PullRequest != nil {
		return badRef("%s is a pull request, not an issue", q.Ref)
	}
	if one.Title == "" {
		return s.fail("check the address", "sent JSON that is not an issue")
	}
	one.Number, _ = strconv.Atoi(r.number) // an issue that was moved answers with its new number
	yield(r.item(one))
	return nil
}

func (r repository) list(ctx context.Context, s *service, next *url.URL, yield func(Item) bool) error {
	nextLink := regexp.MustCompile(`<([^>]+)>\s*;\s*rel="next"`)
	pulls := 0
	for page := 1; page <= maxPages; page++ {
		var issues []issue
		header, err := s.get(ctx, next, &issues)
		if err != nil {
			return fmt.Errorf("page %d of %s/%s: %w", page, r.owner, r.name, err)
		}
		for _, one := range issues {
			if one.PullRequest != nil {
				pulls++
			} else if !yield(r.item(one)) {
				return nil
			}
		}
		link := nextLink.FindStringSubmatch(strings.Join(header.Values("Link"), ","))
		if link == nil {
			if pulls > 0 {
				s.notify(fmt.Sprintf("pull requests with this label were left out: %d", pulls))
			}
			return nil
		}
		if next, err = next.Parse(link[1]); err != nil || !s.owns(next) {
			return s.fail("", "gave a next page on another host, %q, which baton does not follow", hostOf(link[1]))
		}
	}
	return s.fail("use a narrower label", "has over %d pages of issues with this label", maxPages)
}

func (r repository) item(one issue) Item {
	name := fmt.Sprintf("%s/%s#%d", r.owner, r.name, one.Number)
	host := strings.TrimPrefix(r.api.Host, "api.")
	item := Item{
		Tracker: "github", Key: strings.ToLower(host + "/" + name), Name: name,
		URL: one.URL, Author: one.User.Login, Title: one.Title, Body: one.Body,
	}
	if one.NodeID != "" {
		item.NodeID = host + "/" + one.NodeID
	}
	return item
}
