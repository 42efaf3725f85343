package signing

import (
	"fmt"
	"strings"
	"testing"

	"baton/engine/workspace"
)

func TestASlipInTheTrustFileDoesNotTrustMore(t *testing.T) {
	for content, want := range map[string]string{
		`{"revoke": []}`:                     `did you mean "revoked"?`,
		`{"keys": [{"may-sign": ["pack"]}]}`: `did you mean "may_sign"?`,
		`{"revoked": [], "Revoked": []}`:     "appears twice",
	} {
		ws := &workspace.Workspace{Root: t.TempDir()}
		if err := workspace.WriteFile(projectTrustFile(ws), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadTrust(new(workspace.Files), ws); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", content, err)
		}
	}
}
