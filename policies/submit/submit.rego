# METADATA
# description: >-
#   Puts what an agent submits into canonical form. Spelling is repaired, with a warning.
#   What is unclear, contradictory or not the agent's to say is a defect.
# schemas:
#   - input: schema.submit.schema
package baton.submit

# METADATA
# description: The canonical value, which holds only if there are no defects.
# entrypoint: true
result := {
	"form": input.form,
	"value": object.union(_value, _implied),
	"warnings": _warnings,
	"defects": (_defects | _authority_defects),
	"authority": _authority_defects != set(),
	"silent": _silent,
	"shape": shape,
}

# METADATA
# description: What to produce for input.form.
# entrypoint: true
shape := _form.shape

_form := forms[input.form]

default _silent := false

# A text with the look of the form, however broken, is not silent.
_silent if {
	not contains(input.text, "{")
	not contains(lower(input.text), _form.decides)
}

# An object that has no field of the form is a quotation, unless it is all that was sent.
_objects := [record |
	some found in input.objects
	record := _placed(found)
	_belongs(record)
]

_placed(record) := {_form.rows: [record]} if {
	_is_row(_form.fields[_form.rows], record)
	not _has_field(record)
} else := inner if {
	count(record) == 1
	not _has_field(record)
	some inner in record
	is_object(inner)
	_has_field(inner)
} else := record

_has_field(record) if {
	some key in object.keys(record)
	_field_named(_form.fields, key)
}

_belongs(record) if _has_field(record)

_belongs(_) if input.prose == ""

_given := [entry | some record in _objects; some entry in _entries(record); not _authority_name(entry[0])]

_top := _record("", _form.fields, array.concat(_given, [[_form.decides, value] | some value in _stated]))

_rows[name] := [_row($"{name}[{i}]", spec, row) | some i, row in rows] if {
	some name, spec in _form.fields
	spec.type == "rows"
	rows := [row | some [key, raw] in _given; _field_named(_form.fields, key) == name; some row in _as_rows(spec, raw)]
	rows != []
}

_value := object.union_n([
	{field: input.prose | field := _form.prose},
	_top.value,
	{name: _distinct([row.value | some row in rows]) | some name, rows in _rows},
])

_warnings contains warning if some warning in _top.warnings

_warnings contains warning if {
	some rows in _rows
	some row in rows
	some warning in row.warnings
}

_warnings contains "the object was taken out of its code fence" if {
	input.fenced
	_objects != []
}

_warnings contains "the object is not strict JSON, and was read as YAML" if {
	input.loose
	_objects != []
}

_defects contains defect if some defect in _top.defects

_defects contains defect if {
	some rows in _rows
	some row in rows
	some defect in row.defects
}

_defects contains {"path": "text", "message": $"the object that starts {_quoted(source)} is not valid JSON"} if {
	some source in input.broken
	some [_, key] in regex.find_all_string_submatch_n(`([\w-]+)["'”]?\s*:`, source, 200)
	_is_meant(key)
}

_defects contains {"path": name, "message": $"{id} is given twice, in different ways; give it once"} if {
	some name in object.keys(_rows)
	by := _form.fields[name].by
	some id, places in _places([row[by] | some row in _value[name]])
	count(places) > 1
}

_is_meant(key) if _field_named(_form.fields, key)

_is_meant(key) if _authority_name(key)
