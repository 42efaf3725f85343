package baton.guard_test

import data.baton.sample_test as sample

test_mcp[name] if {
	token := concat("_", ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"])
	some name, [method, arguments, want] in {
		"drop": ["execute_sql", {"query": "select 1; /* tidy */ DROP TABLE users"}, "mcp.sql"],
		"nested list": ["batch", {"job": {"statements": ["DELETE FROM users"]}}, "mcp.sql"],
		"bounded": ["execute_sql", {"query": "DELETE FROM users WHERE id = 7"}, ""],
		"literal": ["execute_sql", {"sql": "select 'a; drop table users'", "limit": 3}, ""],
		"search": ["search_sql_docs", {"query": "drop table syntax"}, ""],
		"repository": ["deleteRepository", {}, "mcp.destroy"],
		"comment": ["delete_project_comment", {}, ""],
		"credential": ["create_issue", {"body": $"Use {token}"}, "mcp.credential"],
		"a new repository": ["create_repository", {}, ""],
		"a small thing": ["delete_message", {}, ""],
		"a note on a query": ["execute_sql", {"title": "drop table users"}, ""],
		"no database's query": ["ask", {"query": "drop table users"}, ""],
	}
	tool := {"kind": "mcp", "name": method, "server": "demo", "method": method, "input": arguments}

	sample.rules({"tool": tool}) == want
}
