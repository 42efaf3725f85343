package statement

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for language, cases := range map[string]map[string]string{
		"": {
			" ;\n;A\tb ;":                            "a b",
			"a_z$09 AZ é\u0080 /:@`{`~ {":            "a_z$09 az é\u0080 / : @ { ~ {",
			"a0/9:a@z{_[`":                           "a0 / 9 : a @ z { _ [ ",
			"a\nb\nGO\nc":                            "a b go|c",
			"\\dt a\n.schema b\nc.d \\e\nf":          `\dt a|.schema b|c . d \ e f`,
			"a -- b;\nc /* ; */ d --":                "a c d",
			"a # b // c /*!1 d */":                   "a # b / / c",
			"a /* b; c":                              "a",
			`a 'b\'; c E'\';' 'd'';' "E;" ` + "`f;`": "a ?|c e ? ? e; f;",
			`'a' 'b`:                                 "? ?",
			`"" a` + "\nb":                           " a b",
			"a [b] [] [c d] (e]":                     "a b [ ] [ c d ] ( e ]",
			"a $$;$$ $t$ $$; $t$ $1 b$c$; d":         "a ? ? $1 b$c$|d",
			"a $$ b $$":                              "a ?",
			"$$ a; b $$":                             "?",
			"DO $$ BEGIN IF a THEN b; ELSE c d; END IF; LOOP e; BEGIN; END $$": "b|c d|end if|e|end|do ?",
			"DO $a$ $$ $a$; DO 'a' b $$c$$":                                    "do ?|c|do ? b ?",
			"BEGIN; a; END; b":                                                 "begin|a|end|b",
			"CREATE PROCEDURE p BEGIN a; END; b; c":                            "create procedure p begin a ; end|b|c",
			"CREATE TRIGGER t EXECUTE f(); a":                                  "create trigger t execute f ( )|a",
			"CREATE TRIGGER t (begin); a":                                      "create trigger t ( begin )|a",
			"DROP TRIGGER begin; CREATE TABLE begin; a":                        "drop trigger begin|create table begin|a",
			"(; CREATE TRIGGER BEGIN a; b":                                     "(|create trigger begin a ; b",
		},
		"mysql": {
			`a 'b\';' "c;" ` + "`D`": "a ? ? d",
			"a # b;\nc -- d":         "a c",
			"/*!50000 a */; /* b */": "a",
			"[a] $$; $$":             "[ a ] $$|$$",
		},
		"redis": {
			"\nGET a#b\r\n\"FLUSHALL\" 'c d';e--f": "get a#b|flushall ?|e--f",
			`'set' "a\" b" c`:                      "set ? c",
		},
		"mongo": {
			"a(\nb\n)\n .c()\nd\n":  "a ( b ) . c ( )|d",
			"a-- // b\n`c` 'd' # e": "a - -|? ? # e",
			"a)\nb":                 "a )|b",
		},
	} {
		for text, want := range cases {
			var got []string
			for _, s := range Split(language, text) {
				got = append(got, strings.Join(s.Words, " "))
			}
			if strings.Join(got, "|") != want {
				t.Errorf("%s %q: got %q, want %q", language, text, got, want)
			}
		}
	}
}

func TestTextIsAsWritten(t *testing.T) {
	got := Split("", "-- first\nSELECT  1 ;\n DROP TABLE A\n")
	if len(got) != 2 || got[0].Text != "SELECT  1" || got[1].Text != "DROP TABLE A" {
		t.Errorf("got %q", got)
	}
}
