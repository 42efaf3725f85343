package text

import "testing"

func TestPlain(t *testing.T) {
	for _, raw := range []string{"é\nb", "\ufeffé\r\nb", "é\rb", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00"} {
		if got, err := Plain("f", []byte(raw)); got != "é\nb" || err != nil {
			t.Errorf("%q: got %q, %v", raw, got, err)
		}
	}
	if _, err := Plain("f", []byte("\ufeff\xe9")); err == nil {
		t.Error("a byte of a code page was taken")
	}
}

func TestMisnamed(t *testing.T) {
	for name, want := range map[string]string{
		"Baton.json": "baton.json", "baton.json.txt": "baton.json", "baton.jsonc": "baton.json", "baton.yaml": "baton.json",
		"gate.json": "gates.json", "Packs": "packs", "pack": "packs",
		"baton.json": "", "baton.md": "", "baton.json.bak": "", "baton": "", "packs.lock.json": "", "packs.yaml": "", "gate.yaml": "",
	} {
		if got := Misnamed(name, []string{"baton.json", "gates.json", "packs"}); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
