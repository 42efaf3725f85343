package text

import (
	"fmt"
	"testing"
)

func TestALaterVersionIsRefusedBeforeItsFieldsAreRead(t *testing.T) {
	for raw, want := range map[string]string{
		`{"version": 1, "name": "a"}`: "a <nil>",
		`{"name": "a"}`:               "a <nil>",
		`{"name": [], "version": 2}`:  " f: this is format version 2, and this baton reads up to 1; upgrade baton",
		`{"version": "1"}`:            ` f:1: "version" must hold a number, but holds a JSON string`,
	} {
		var v struct{ Name string }
		if err := Stored("f", []byte(raw), 1, &v); fmt.Sprint(v.Name, " ", err) != want {
			t.Errorf("%s: got %q, %v", raw, v.Name, err)
		}
	}
}
