package baton.guard_test

import data.baton.sample_test as sample

test_schema_tools[line] if {
	some want, lines in {
		"database.reset": [
			"prisma migrate reset", "rake db:drop", "dropdb app", "kafka-topics.sh --delete", "migrate down",
			"pg_restore --clean --dbname=app",
		],
		"": [
			"prisma migrate dev", "rake db:drop RAILS_ENV=test", "dropdb --help", "migrate down 1",
			"alembic downgrade base --sql", "pg_restore --dbname=app", "dbmate new drop", "dropdb -h",
			"pg_restore --clean", "rails generate task User.delete_all",
		],
	}
	some line in lines

	sample.on_command("schema", line) == want
}

test_framework_scripts[line] if {
	some want, lines in {
		"database.framework-reset": ["python web/manage.py flush", "php artisan db:wipe"],
		"": [
			"python manage.py migrate", "python tool.py flush", "python search.py db.drop_all()",
			"python manage.py grep db.drop_all()", "python manage.py shell",
			"python -c connect(':memory:').drop_all()", "python -c db.drop_all() --env=test",
		],
	}
	some line in lines

	sample.on_command("interpreter", line) == want
}

test_wipes_in_code[line] if {
	some line, [family, want] in {
		"rails runner User.delete_all": ["schema", "database.reset"],
		"python manage.py shell User.objects.all().delete()": ["interpreter", "database.framework-reset"],
		"python -c db.drop_all()": ["interpreter", "database.framework-reset"],
		"python -c print(1)": ["interpreter", ""],
		"rails runner User.count": ["schema", ""],
	}
	sample.on_command(family, line) == want
}

test_reset_of_the_test_database if {
	sample.rules({"commands": [sample.command("schema", "rails db:reset", {"env": {"RAILS_ENV": "test"}})]}) == ""
}

test_tasks_by_name[line] if {
	some line, want in {
		"make reset-db": "database.task-reset",
		"make reset-db-docs": "",
		"npm run db:seed": "",
		"make reset-db --env=test": "",
		"make reset-db --dry-run": "",
	}

	sample.on_command("task-runner", line) == want
}

test_wipe_in_piped_code[code] if {
	some code, want in {"c.execute('DROP TABLE a')": "database.framework-reset", "f.write('db.drop_all()')": ""}

	sample.rules({"commands": [sample.command("interpreter", "python3 -", {"code": code})]}) == want
}

test_wipe_in_code_by_its_environment[name] if {
	some name, want in {"APP_ENV": "", "BRANCH": "database.framework-reset"}
	sample.on_script([["interpreter", "python3 -", {"code": "db.drop_all()", "env": {name: "test"}}]], []) == want
}
