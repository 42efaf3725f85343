package text

import "testing"

func TestShowing(t *testing.T) {
	for got, want := range map[string]string{
		Safe("a\x1b[2J\n\tb\u202e\u009b"): "a\\x1b[2J\n\tb\\u202e\\u009b",
		Line("a\r\nb é"):                  `a\r\nb é`,
		Clip("éééé", 4):                   "éééé",
		Clip("ééééé", 4):                  "ééé…",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
