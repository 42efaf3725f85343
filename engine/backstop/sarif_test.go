package backstop

import "testing"

func TestTextStaysTextInSARIF(t *testing.T) {
	for reason, want := range map[string]string{
		"This writes app/[id]/.env.":            "This writes app/[id]/.env.",
		"This writes {0}/.env.":                 "This writes {{0}}/.env.",
		`This writes \[here](https:evil)/.env.`: `This writes \\\[here\](https:evil)/.env.`,
	} {
		log := Report{Findings: []Finding{{Rule: "r", Level: Error, Reason: reason}}}.SARIF(nil, "")
		if got := log.Runs[0].Results[0].Message.Text; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
