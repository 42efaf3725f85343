package eval

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"baton/engine/action"
)

func TestPlainValueOfAgreesWithJSON(t *testing.T) {
	arguments := rapid.SampledFrom([]json.RawMessage{
		[]byte(`{}`), []byte(` {"a": [1, -2.5e3, null, true, false, {"b": "\u00e9\n\ud83d\ude00"}], "c": [], "a\"": ""}`),
	})
	inputs := rapid.Make[action.Input]()
	rapid.Check(t, func(t *rapid.T) {
		input := inputs.Draw(t, "input")
		input.Tool.Input = arguments.Draw(t, "arguments")
		want, err := ValueOf(input)
		if got := PlainValueOf(&input); err != nil || !got.term.Equal(want.term) {
			t.Fatalf("got  %v\nwant %v, %v", got.term, want.term, err)
		}
	})
}

func TestPlainValueOf(t *testing.T) {
	type inner struct {
		N int `json:"n,omitempty"`
	}
	got := PlainValueOf(struct {
		inner
		Raw     json.RawMessage `json:"raw"`
		Nil     []int           `json:"nil"`
		Empty   []int           `json:"empty,omitempty"`
		None    map[string]int  `json:"none,omitempty"`
		Some    map[string]bool `json:"some,omitempty"`
		Zero    *inner          `json:"zero,omitempty"`
		Blank   string          `json:"blank,omitempty"`
		Hidden  int             `json:"-"`
		private int
	}{inner{1}, []byte(`{"a":[1,true,null,"b"]}`), nil, []int{}, map[string]int{}, map[string]bool{"a": true}, &inner{}, "", 1, 1})
	if want := `{"n": 1, "nil": null, "raw": {"a": [1, true, null, "b"]}, "some": {"a": true}, "zero": {}}`; got.term.String() != want {
		t.Errorf("got %s", got.term)
	}
}
