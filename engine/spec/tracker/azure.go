package tracker

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"baton/engine/release"
	"baton/engine/workspace"
)

const (
	publicAzure = "dev.azure.com"
	// An organization's older address is its name before this.
	oldAzure = ".visualstudio.com"
)

type workItem struct {
	Fields struct {
		Title       string `json:"System.Title"`
		Description string `json:"System.Description"`
		Steps       string `json:"Microsoft.VSTS.TCM.ReproSteps"`
		Criteria    string `json:"Microsoft.VSTS.Common.AcceptanceCriteria"`
		// CreatedBy is an object with a uniqueName; older servers send a string.
		CreatedBy json.RawMessage `json:"System.CreatedBy"`
	} `json:"fields"`
	// Formats says which long fields hold Markdown. The others hold HTML.
	Formats map[string]string `json:"multilineFieldsFormat"`
}

const (
	workItemID  = `(?i)^(?:AB#|#)?(\d+)$`
	workItemURL = `(?i)^([^?#]*?)/_\w+(?:/edit/|/wit/workitems/|[^#]*[?&](?:workitem|id)=)(\d+)\b`
)

func isAzure(ref string) bool {
	return regexp.MustCompile(workItemID).MatchString(ref) || regexp.MustCompile(workItemURL).MatchString(ref)
}

// organizationOf reads AZURE_DEVOPS_ORG, which is a name in the cloud or a collection's URL.
func organizationOf(env workspace.Env) string {
	org := strings.TrimSpace(env["AZURE_DEVOPS_ORG"])
	if org == "" || strings.Contains(org, "://") {
		return org
	}
	return "https://" + publicAzure + "/" + url.PathEscape(org)
}

// parseAzure returns the organization's address, and the project and id of a work item there.
func parseAzure(ref string, env workspace.Env) (org *url.URL, project, id string, err error) {
	if match := regexp.MustCompile(workItemID).FindStringSubmatch(ref); match != nil {
		if organizationOf(env) == "" {
			return nil, "", "", badRef("%s is taken for an Azure DevOps work item, but AZURE_DEVOPS_ORG is not set", ref)
		}
		org, err = parseURL(organizationOf(env))
		return org, env["AZURE_DEVOPS_PROJECT"], match[1], err
	}
	match := regexp.MustCompile(workItemURL).FindStringSubmatch(ref)
	if match == nil {
		return nil, "", "", badRef("%q is not a work item", ref)
	}
	if org, err = parseURL(match[1]); err != nil {
		return nil, "", "", err
	}
	if cut := strings.LastIndexByte(org.Path, '/'); cut > 0 || cut == 0 && strings.HasSuffix(org.Host, oldAzure) {
		org.Path, project = org.Path[:cut], org.Path[cut+1:]
	}
	return org, project, match[2], nil
}

func newAzure(org *url.URL, q Query) *service {
	s := &service{name: "Azure DevOps", base: org, notify: q.Notify, header: http.Header{
		// Without this header, a bad token gets the sign-in page in place of a 401.
		"X-Tfs-Fedauthredirect": {"Suppress"}, "Accept": {"application/json"}, "User-Agent": {release.UserAgent()},
	}}
	inCloud := func(host string) bool { return host == publicAzure || strings.HasSuffix(host, oldAzure) }
	home := cmp.Or(hostOf(organizationOf(q.Env)), publicAzure)
	token := strings.TrimSpace(cmp.Or(q.Env["AZURE_DEVOPS_PAT"], q.Env["AZURE_DEVOPS_EXT_PAT"]))
	switch {
	case token == "":
		s.login = "no token was sent: set AZURE_DEVOPS_PAT"
	case org.Host == home || inCloud(org.Host) && inCloud(home):
		s.header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(":"+token)))
		s.login = "the token in AZURE_DEVOPS_PAT was sent: check that it is valid and has the scope Work Items (Read)"
	default:
		s.login = fmt.Sprintf("no token was sent, as yours is for %s: set AZURE_DEVOPS_ORG=%s if it is for this server", home, org)
	}
	return s
}

func fetchAzure(ctx context.Context, q Query, yield func(Item) bool) error {
	if q.Label != "" {
		return badRef("a label goes with a GitHub repository, but %q is a work item", q.Ref)
	}
	org, project, id, err := parseAzure(q.Ref, q.Env)
	if err != nil {
		return err
	}
	inProject := func(path string) *url.URL {
		return &url.URL{Scheme: org.Scheme, Host: org.Host, Path: strings.TrimSuffix(org.Path+"/"+project, "/") + path}
	}
	s, address := newAzure(org, q), inProject("/_apis/wit/workitems/"+id)
	address.RawQuery = "api-version=7.0" // the newest that Azure DevOps Server 2022 has
	var w workItem
	if _, err := s.get(ctx, address, &w); err != nil {
		return fmt.Errorf("work item %s: %w", id, err)
	}
	if w.Fields.Title == "" {
		return s.fail("check the address", "sent JSON that is not a work item")
	}
	place := org.Host + org.Path
	if name, old := strings.CutSuffix(org.Host, oldAzure); old {
		place = publicAzure + "/" + name
	}
	yield(Item{
		Tracker: "azure-devops", Key: strings.ToLower(place) + "#" + id, Name: place[strings.LastIndexByte(place, '/')+1:] + "#" + id,
		URL: inProject("/_workitems/edit/" + id).String(), Author: w.author(), Title: w.Fields.Title, Body: w.body(),
	})
	return nil
}

func (w workItem) author() string {
	var identity struct {
		Name string `json:"uniqueName"`
	}
	if json.Unmarshal(w.Fields.CreatedBy, &identity) != nil {
		_ = json.Unmarshal(w.Fields.CreatedBy, &identity.Name) // the author is optional
	}
	return identity.Name
}

func (w workItem) body() string {
	var parts []string
	for _, f := range []struct{ field, heading, content string }{
		{"System.Description", "", w.Fields.Description},
		{"Microsoft.VSTS.TCM.ReproSteps", "## Steps to reproduce\n\n", w.Fields.Steps},
		{"Microsoft.VSTS.Common.AcceptanceCriteria", "## Acceptance criteria\n\n", w.Fields.Criteria},
	} {
		if !strings.EqualFold(w.Formats[f.field], "markdown") {
			f.content = plainText(f.content)
		}
		if f.content != "" {
			parts = append(parts, f.heading+f.content)
		}
	}
	return strings.Join(parts, "\n\n")
}
