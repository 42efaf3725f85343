package baton.lexicon

_database := [
	{"words": {`
		database, db, sql, ddl, postgres, postgresql, psql, mysql, mariadb, sqlite, mssql, mongo, mongodb, dynamodb,
		cassandra, cockroachdb, clickhouse, bigquery, redshift, firestore, alembic, flyway, liquibase, prisma, knex,
		sequelize, typeorm, sqlalchemy, activerecord, orm, backfill, foreign key, primary key, alter table,
		create table, drop table, truncate table, drop column, stored procedure, materialized view, varchar, jsonb,
		read replica, unique constraint, check constraint, composite index, unique index, partial index, covering index,
		join table, connection pool, slow query, query plan, n+1 query, reindex, shard, denormalize, schema migration,
		data migration, schema change, rdbms, nosql, postgis, pgvector, timescaledb, pg_dump, mysqldump, innodb,
		autovacuum, couchdb, neo4j, influxdb, scylladb, spanner, planetscale, supabase, duckdb, cosmosdb, mongoose,
		gorm, sqlc, sqlx, jooq, jpa, jdbc, odbc, entity framework, ef core, drizzle, ecto, upsert, bigint, smallint,
		timestamptz, nullable column, not null constraint, on delete cascade, cascade delete, referential integrity,
		table scan, sequential scan, seq scan, explain analyze, left join, inner join, outer join, subquery,
		where clause, row lock, table lock, isolation level, optimistic locking, replication lag, junction table,
		auto-increment, soft delete, seed data, seed script, data model, orphaned row, orphan row, orphaned record,
		many-to-many, one-to-many, n+1, raw query, query builder, too many connections, lookup relation, row-level lock,
		write-ahead log, wal file, composite key, surrogate key, unique violation, constraint violation,
		integrity error, keyset pagination, prepared statement, query performance, query optimization, query timeout,
		data access layer, dao, persistence layer, rollback script, down migration, rebuild index, rebuild the index,
		duplicate rows in, every table, unique key, default value for the column, db level
	`}},
	{
		"words": {"migration"},
		"unless": {`
			typescript, react, vue, angular, svelte, jest, vitest, webpack, vite, eslint, tailwind, css, esm, swiftui
		`},
	},
	{"words": {"schema"}, "unless": {`json, yaml, zod, openapi, swagger, graphql, protobuf, seo`}},
	{
		"words": {"table"},
		"near": (_stored | {`
			column, index, constraint, drop, truncate, partition, alter, insert, join, query, field, create a, new,
			store, rename, purge, archive, vacuum, normalize, record, duplicate row, delete row, old row, orphaned,
			separate, another, own, split, merge, populate, lock, million, bloat, grow, persist, unique, uuid, trigger,
			dedupe, deduplicate, seed
		`}),
		"shape": concat("|", [
			`(?i)\b([a-z]+_\w+|users|orders|accounts|customers|products|invoices|events|payments|posts|sessions)\W? table`,
			`\b(add|create) (an? |the )?(new )?\w+s table|\ball (the )?tables|\b(in|to|from|on|of) the \w+[^s\W]s table`,
		]),
		"unless": _displayed,
	},
	# A name in snake case is one from a schema, whatever words it is made of.
	{
		"words": {`table, column`},
		"shape": `(?i)\b(drop|truncate|alter|partition) (\w+ ){0,3}\W?[a-z]+_\w+\W? (table|column)`,
	},
	{
		"words": {"column"},
		"near": (_stored | {`
			table, index, constraint, drop, rename, null, type, default, integer, boolean, timestamp, enum, model, uuid,
			decimal, float, unique, encrypt, populate, unused, store, length, utf8mb4
		`}),
		"shape": concat("", [
			`(?i)\badd (a )?column for|\b(split|merge|widen) (the )?\w+`,
			` column|\b[a-z]+_\w+\W? column|column \W?[a-z]+[_.]\w`,
		]),
		"unless": _displayed,
	},
	{
		"words": {"index"},
		"near": (_stored | {`
			table, column, query, lookup, unique, btree, gin, concurrently, scan, add an, create an, speed up, missing,
			drop
		`}),
		"shape": `(?i)\bindex(es)? (on|for|to) \W?\w+ ?[._(]\w|\bindex \w+[._]\w+_\w`,
		"unless": (_displayed | {`array, loop, slice`}),
	},
	{
		"words": {"constraint"},
		"near": (_stored | {`table, column, unique, uniqueness, null, violation, cascade`}),
	},
	{
		"words": {`drop, truncate`},
		"near": (_stored | {`table, column, index, constraint`}),
		"unless": _displayed,
	},
	{"words": {"migrate"}, "near": (_stored | {`table, column, row, record, data`}), "unless": _displayed},
	{"words": {"field"}, "near": {"model"}, "unless": (_displayed | {`form, view model, response, llm`})},
	{"words": {"deadlock"}, "near": (_stored | {`row, table, transaction, query`})},
	{
		"words": {`query`},
		"near": {`
			slow, slowly, second, optimize, speed up, join, timeout, time out, row, table, index, per request, plan,
			transaction, aggregate
		`},
		"unless": {`
			media query, query string, query param, query parameter, graphql, react query, selector, container,
			search box, url
		`},
	},
	{
		"words": {`transaction`},
		"near": {`
			wrap, commit, rollback, roll back, atomic, atomically, lock, nested, serializable, single, inside
		`},
		"unless": (_displayed | {`editor`}),
	},
	{
		"words": {`row, record`},
		"near": {`orphan, million, bulk insert, batch insert, insert, stale, duplicate key, purge, persist`},
		"reach": 4,
		"unless": _displayed,
	},
	{
		"words": {`enum, nullable, unique, non-null, relation, relationship`},
		"shape": `(?i)\b[a-z_]+s\.[a-z_]{3,}\b|\b[a-z]+_(id|at)\b`,
		"unless": (_displayed | {`typescript`}),
	},
	{
		"words": {`collection`},
		"near": {`index, shard, document, ttl, drop`},
		"reach": 4,
		"unless": (_displayed | {`garbage`}),
	},
	{
		"words": {`partition`},
		"near": {`by day, by month, by date, by year, by tenant, by week, range, hash`},
		"unless": {`disk, kafka, array, list`},
	},
	{
		"words": {`null, insert, delete, update, select, join, default`},
		"shape": `(?i)\b(null (in|for|on)|inserts? into|deletes? from) \W?[a-z]+[_.][a-z_]{3,}`,
		"unless": (_displayed | {`pointer, exception, undefined, crash`}),
	},
]

_stored := {`
	database, db, sql, postgres, mysql, sqlite, schema, migration, backfill, nullable, not null, foreign key
`}

_displayed := _cosmetic | {`
	ui, html, markdown, readme, docs, page, screen, component, widget, grid, layout, header, responsive, mobile, render,
	display, show, sortable, resize, width, scroll, click, csv, excel, spreadsheet, dataframe, pandas, cli, ellipsis
`}
