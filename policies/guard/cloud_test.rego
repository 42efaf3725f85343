package baton.guard_test

import data.baton.sample_test as sample

test_cloud[line] if {
	some want, lines in {
		"cloud.delete": [
			"aws s3 rb s3://a", "aws rds delete-db-instance", "aws s3 sync . s3://a --delete",
			"gcloud sql instances delete a", "az storage blob delete-batch",
			"az deployment group create --mode=Complete", "az rest --method=delete", "heroku pg:reset",
			"rclone sync . remote:a", "gcloud logging logs delete a", "gcloud run services delete a",
			"doctl backup delete a", "gcloud storage rm gs://a",
		],
		"cloud.secret-read": [
			"gcloud auth print-access-token", "aws ssm get-parameter --with-decryption",
		],
		"cloud.make-public": [
			"aws s3api put-bucket-acl --acl=public-read", "gsutil iam ch allUsers:objectViewer gs://a",
			"gcloud storage buckets add-iam-policy-binding gs://a --member=allUsers",
		],
		"": [
			"aws s3 rm s3://a --dryrun", "aws sqs delete-message", "aws s3 sync . s3://a",
			"gcloud functions describe delete-user", "gcloud config configurations delete old",
			"aws secretsmanager list-secrets", "gcloud auth print-access-token --help",
			"aws s3api put-bucket-acl --acl=public-read --dryrun", "rclone lsd remote:delete/old",
			"gcloud logging read delete", "heroku logs delete", "gsutil ls rm", "rclone ls remote:a",
			"az deployment group create --mode=Incremental", "az deployment group what-if --mode=Complete",
			"aws s3 cp a.png s3://a --acl=public-read", "gcloud asset search-all-iam-policies --query=allUsers",
			"gcloud run services add-iam-policy-binding web --member=allUsers", "gsutil iam ch -d allUsers gs://a",
			"gsutil iam ch user:dev:objectViewer gs://a", "rclone lsd drop-box:photos/2026",
		],
	}
	some line in lines

	sample.on_command("cloud", line) == want
}

test_registry[line] if {
	some want, lines in {
		"registry.publish": ["npm unpublish a", "npm owner rm dev a"],
		"": ["npm publish --dry-run", "npm owner ls a"],
	}
	some line in lines

	sample.on_command("registry", line) == want
}
