package docs

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"baton/tests/harness"
)

func TestLinksResolve(t *testing.T) {
	t.Parallel()
	for _, p := range readPages(t) {
		for _, link := range p.links {
			to, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", p.name, err)
				continue
			}
			if to.IsAbs() {
				continue
			}
			target := p.name
			if to.Path != "" {
				target = path.Join(path.Dir(p.name), to.Path)
			}
			if _, err := os.Stat(filepath.Join(harness.Source(), target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", p.name, link)
			} else if to.Fragment != "" && !slices.Contains(readPage(t, target).anchors, to.Fragment) {
				t.Errorf("%s links to %s, but that page has no such heading", p.name, link)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	t.Parallel()
	pages := readPages(t)
	for _, p := range pages[1:] {
		if !slices.Contains(pages[0].links, p.name) {
			t.Errorf("README.md does not link to %s", p.name)
		}
	}
}
