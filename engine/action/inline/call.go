package inline

import (
	"slices"
	"strings"
)

// chain follows the fields, indexes and calls after a value.
func (s *scanner) chain(v value, start int) value {
	for len(v.alias) < maxKeyBytes {
		switch {
		case s.is(0, ".") && s.isName(1) && (s.language != "perl" && s.language != "php" || v.items == nil):
			s.take()
			v.alias = strings.TrimPrefix(v.alias+"."+s.take().value, ".")
		case s.is(0, "[", "{") && s.is(2, "]", "}") && s.tokens[1].kind != punctuation && v.alias != "":
			s.take()
			v.alias += "." + s.take().value
			s.take()
		case s.is(0, "(") && v.alias != "":
			s.take()
			v = s.call(v, start, ")")
		case v.alias != "" && s.takesBareArguments():
			return s.call(v, start, "\n", ";")
		case v.alias != "":
			return s.field(v, start)
		default:
			return v
		}
	}
	return value{}
}

// takesBareArguments reports whether a call without parentheses follows, as in unlink "x".
func (s *scanner) takesBareArguments() bool {
	return (s.language == "perl" || s.language == "ruby") && len(s.tokens) > 0 &&
		(s.tokens[0].kind == text || s.tokens[0].kind == template || s.vars[s.tokens[0].value].items != nil)
}

// field returns the value of a dotted name that is not called, such as os.environ.HOME.
func (s *scanner) field(v value, start int) value {
	if result, ok := s.host.Call(Call{Callee: v.alias, Args: v.items, Text: s.source(start)}, false); ok {
		return value{items: []string{result}}
	} else if v.items != nil {
		return value{}
	}
	return v
}

func (s *scanner) call(callee value, start int, ends ...string) value {
	c := s.arguments(map[string][]string{}, ends...)
	if (callee.alias == "require" || callee.alias == "__import__" || callee.alias == "import") && len(c.Args) == 1 {
		return value{alias: strings.ReplaceAll(strings.TrimPrefix(c.Args[0], "node:"), "/", ".")}
	}
	c.Callee, c.Text = callee.alias, s.source(start)
	if callee.items != nil {
		c.Callee, c.Args = "value."+c.Callee, slices.Concat(callee.items, c.Args)
	}
	key := c.Callee + "\x00" + strings.Join(c.Args, "\x00") + "\x00" + c.Text[max(0, len(c.Text)-maxKeyBytes):]
	if _, ok := s.told[key]; !ok {
		s.told[key] = value{alias: "result"}
		if result, ok := s.host.Call(c, true); ok {
			s.told[key] = value{items: []string{result}}
		}
	}
	return s.told[key]
}

// arguments reads a list up to and including its end.
func (s *scanner) arguments(named map[string][]string, ends ...string) Call {
	c := Call{Named: named}
	for len(s.tokens) > 0 && !s.is(0, ends...) && !s.is(0, ")", "]", "}") {
		if s.is(0, ",", "\n") {
			s.take()
			continue
		}
		key := ""
		if s.tokens[0].kind != punctuation && s.is(1, "=", ":", "=>") && len(s.tokens) > 2 {
			key = s.take().value
			s.take()
		}
		start, isObject := s.tokens[0].start, s.is(0, "{")
		v := s.expression(named)
		for len(s.tokens) > 0 && !s.is(0, ends...) && !s.is(0, ",", "\n", ")", "]", "}") {
			s.statement()
			v = value{}
		}
		switch {
		case key != "" && named != nil && v.items == nil:
			named[key] = []string{s.source(start)}
		case key != "" && named != nil:
			named[key] = v.items
		case key != "" || isObject || len(c.Args) > maxValueBytes:
		case v.list:
			c.Args, c.Listed = append(c.Args, v.items...), true
		default:
			c.Args = append(c.Args, s.text(v, start))
		}
	}
	if s.is(0, ends...) {
		s.take()
	}
	return c
}
