package baton.guard_test

import data.baton.sample_test as sample

test_sql[text] if {
	some want, texts in {
		"database.sql": [
			"drop table a", "drop view a cascade", "truncate a", "alter table a drop column b", "delete from a",
			"update a set b = ( select max ( c ) from d where e )", "update a set b = 1 where 1 = 1",
			"with old as ( select 1 where b ) delete from a", "explain analyze delete from a",
		],
		"": [
			"explain ( format json ) delete from a", "alter default privileges grant truncate on tables to a",
			"select ?", "drop index a", "alter table a drop constraint b", "delete from a where id = 1",
			"explain delete from a", "create table a ( b references c on delete cascade )", "select all",
			"grant truncate on a to b", "with a as ( select 1 ) select * from a for update",
		],
	}
	some text in texts
	command := sample.command("sql", "psql", {"statements": [{"words": split(text, " ")}]})

	sample.rules({"commands": [command]}) == want
}

test_datastores[text] if {
	some [text, via, want] in [
		["flushall", [], "database.wipe"],
		["cluster reset", [], "database.wipe"],
		["eval redis.call('flushall') 0", [], "database.wipe"],
		["match ( n ) detach delete n", [], "database.wipe"],
		["del", ["xargs"], "database.wipe"],
		["db . a . deletemany ( { } )", [], "database.wipe"],
		["db . a . deletemany ( { id : 1 } )", [], ""],
		["del a", [], ""],
		["eval redis.call('get','a') 0", [], ""],
		["set note redis.call('flushall')", [], ""],
		["get", ["xargs"], ""],
	]
	command := sample.command("datastore", "client", {"via": via, "statements": [{"words": split(text, " ")}]})

	sample.rules({"commands": [command]}) == want
}

test_web_deletes[line] if {
	some [method, host, rest, want] in [
		["DELETE", "example.com", "/a", "network.delete"],
		["DELETE", "localhost", ":9200/a", "network.delete"],
		["POST", "localhost", "/a/_delete_by_query", "network.delete"],
		["DELETE", "localhost", ":3000/a", ""],
		["GET", "example.com", "/delete", ""],
	]
	line := $"curl -X {method} {host}{rest}"
	effect := sample.effect("network", "", {"host": host, "url": $"{host}{rest}", "command": 0})

	sample.rules({"commands": [sample.command("download", line, {})], "effects": [effect]}) == want
}

test_sql_that_loses_nothing[name] if {
	some name, [line, texts, want] in {
		"rolled back": ["psql", ["begin", "delete from a", "rollback"], ""],
		"committed first": ["psql", ["begin", "delete from a", "commit", "rollback"], "database.sql"],
		"no rollback of a drop": ["mysql", ["begin", "drop table a", "rollback"], "database.sql"],
		"own table": ["psql", ["create temp table a ( )", "drop table a"], ""],
		"another table": ["psql", ["create temp table a ( )", "drop table b"], "database.sql"],
		"scratch file": ["sqlite3 /tmp/a.db", ["drop table a"], ""],
		"build output": ["sqlite3 build/a.db", ["drop table a"], ""],
		"the project's file": ["sqlite3 tmp/../a.db", ["drop table a"], "database.sql"],
		"in memory": ["sqlite3 :memory:", ["drop table a"], ""],
		"a file of the project": ["sqlite3 data/a.db", ["drop table a"], "database.sql"],
		"a server's database": ["psql tmp/a", ["drop table a"], "database.sql"],
		"no transaction": ["psql", ["delete from a", "rollback"], "database.sql"],
		"after the rollback": ["psql", ["begin", "rollback", "delete from a"], "database.sql"],
		"own table and another": ["psql", ["create temp table a ( )", "drop table a , b"], "database.sql"],
	}
	statements := [{"words": split(text, " ")} | some text in texts]

	sample.rules({"commands": [sample.command("sql", line, {"statements": statements})]}) == want
}

test_a_wipe_among_other_statements if {
	statements := [{"words": ["ping"]}, {"words": ["flushdb"]}]
	sample.on_script([["datastore", "redis-cli", {"statements": statements}]], []) == "database.wipe"
}

test_wipes_sent_as_text[line] if {
	some line, [family, content, want] in {
		"nc cache 6379": ["download", "FLUSHALL", "network.delete"],
		"nc cache 11211": ["download", "stats", ""],
		"gh issue comment 7": ["forge", "flushall emptied the cache", ""],
		"gh search issues --method DELETE": ["forge", "", ""],
	}
	sample.on_script([[family, line, {}]], [["network", "", {"host": "cache", "content": content, "command": 0}]]) == want
}
