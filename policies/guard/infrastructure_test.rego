package baton.guard_test

import data.baton.sample_test as sample

test_infrastructure[line] if {
	some want, lines in {
		"infra.destroy": [
			"terraform destroy", "terragrunt run-all destroy", "terraform apply --destroy --auto-approve",
			"terraform state rm a", "terraform force-unlock 1", "pulumi stack rm prod",
		],
		"infra.auto-approve": [
			"terraform apply --auto-approve", "pulumi up --yes", "cdk deploy --require-approval=never",
		],
		"": [
			"terraform plan --destroy", "terraform apply", "terraform apply --auto-approve=false",
			"terraform state list", "terraform destroy --help", "pulumi up --yes --help", "pulumi config rm a",
			"pulumi login --yes", "terraform apply --auto-approve --refresh-only", "terraform show",
			"terraform show --json tfplan", "terraform output --json",
		],
		"infra.secret-read": ["terraform state pull", "terraform show --json", "pulumi config --show-secrets"],
	}
	some line in lines

	sample.on_command("infrastructure", line) == want
}

test_kubernetes[line] if {
	some want, lines in {
		"kubernetes.delete": [
			"kubectl delete ns a", "kubectl delete pod a --namespace=prod", "kubectl delete pods --all",
			"kubectl scale deploy/a --replicas=0", "kubectl apply --prune", "helm uninstall a", "argocd app delete a",
			"kubectl delete pod a --force",
		],
		"kubernetes.secret-read": [
			"kubectl get secret/a --output=yaml", "kubectl config view --raw", "kubectl get secret a --output=json",
		],
		"": [
			"kubectl delete pod a", "kubectl delete ns a --dry-run=client", "kubectl get secrets --output=name",
			"kubectl scale deploy/a --replicas=2", "helm repo remove a", "kubectl explain delete", "argocd app list",
			"kubectl create deployment a --replicas=0", "kubectl apply", "helm repo add a --force",
			"kubectl create secret generic a --output=yaml", "kubectl get pods --output=yaml",
			"kubectl get secrets --output=jsonpath={.metadata.name}", "kubectl get --raw=/healthz",
			"kubectl config view",
		],
	}
	some line in lines

	sample.on_command("kubernetes", line) == want
}

test_container[line] if {
	some want, lines in {
		"container.delete": [
			"docker volume rm a", "docker stack rm a",
			"docker compose down --volumes", "docker system prune --all", "podman rm --all",
		],
		"": [
			"docker compose down", "docker rm --force a", "docker volume ls", "docker volume rm --help",
			"docker ps --all", "docker rm --volumes a",
		],
	}
	some line in lines

	sample.on_command("container", line) == want
}

test_commands_that_another_feeds[source] if {
	some source, [family, line, want] in {
		"yes": ["infrastructure", "terraform apply", "infra.auto-approve"],
		"docker ps -aq": ["container", "docker rm", "container.delete"],
		"docker ps -q --filter=name=test": ["container", "docker rm", ""],
	}
	commands := [sample.command(family, source, {}), sample.command(family, line, {"fed_by": [0]})]

	sample.rules({"commands": commands}) == want
}

test_commands_by_their_setting[name] if {
	some name, [family, line, more, want] in {
		"approved in the environment": [
			"infrastructure", "terraform apply", {"env": {"TF_CLI_ARGS": "-auto-approve"}}, "infra.auto-approve",
		],
		"approved after the flags": [
			"infrastructure", "terragrunt", {"operands": ["run", "apply", "-auto-approve"]}, "infra.auto-approve",
		],
		"state saved": ["infrastructure", "terraform state pull", {"captured": true}, ""],
		"secret saved": ["kubernetes", "kubectl get secret a --output=yaml", {"captured": true}, ""],
		"more pods from a variable": ["kubernetes", "kubectl delete pod a", {"unknown": true}, "kubernetes.delete"],
	}
	sample.on_script([[family, line, more]], []) == want
}

test_only_the_feeding_commands_count[name] if {
	some name, [family, first, line, sources, want] in {
		"yes, through a filter": ["infrastructure", "yes", "terraform apply", [0, 1], "infra.auto-approve"],
		"an echo before it": ["infrastructure", "echo", "terraform apply", [1], ""],
		"a list, through a filter": ["container", "docker ps -aq", "docker rm", [0, 1], "container.delete"],
		"names from a file": ["container", "docker ps -aq", "docker rm", [1], ""],
	}
	sample.on_script([[family, first, {}], "cat", [family, line, {"fed_by": sources}]], []) == want
}

test_state_sent[name] if {
	some name, [sources, want] in {"piped": [[0, 1], "infra.secret-read"], "another file": [[1], ""]}
	commands := [["infrastructure", "terraform state pull", {"captured": true}], "cat", ["", "curl", {"fed_by": sources}]]
	sample.on_script(commands, [["network", "", {"host": "example.com", "command": 2}]]) == want
}
