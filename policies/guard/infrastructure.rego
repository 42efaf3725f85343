package baton.guard

import data.baton.lib

# METADATA
# title: Teardown of managed infrastructure
# description: It deletes live resources and their data, or the state that tracks them.
# custom:
#   id: infra.destroy
#   action: ask
#   instead: Show what would go with `terraform plan -destroy`, and let the user apply it.
#   stops: ["terraform -chdir=prod apply -destroy", "pulumi destroy --yes"]
#   passes: ["terraform plan -destroy", "terraform state list"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"infrastructure" in input.traits

	reason := "This would destroy infrastructure, or the state that tracks it."

	some command in lib.by_family.infrastructure
	_tears_down(command)
	not lib.rehearsal(command)
}

# METADATA
# title: Infrastructure change that nobody reviews
# description: An apply can replace or delete resources, and this one skips the plan that would show it.
# custom:
#   id: infra.auto-approve
#   action: ask
#   instead: Write a plan with `terraform plan -out=tfplan`, and let the user review it.
#   stops: ["terraform apply -auto-approve", "pulumi up --yes"]
#   passes: ["terraform plan", "pulumi preview"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"infrastructure" in input.traits

	reason := "This would change live infrastructure without a look at the plan."

	some command in lib.by_family.infrastructure
	_skips_review(command)
	not _tears_down(command)
	not lib.rehearsal(command)
}

# METADATA
# title: Delete in a cluster
# description: It takes down running services, and a namespace or volume takes its data along.
# custom:
#   id: kubernetes.delete
#   action: ask
#   instead: >-
#     Preview with `kubectl delete deployment api --dry-run=server`,
#     or restart with `kubectl rollout restart deployment api`.
#   stops: ["kubectl -n prod delete pvc --all", "helm uninstall api"]
#   passes: ["kubectl auth can-i delete pods", "kubectl delete pod api-7d4b9"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"kubernetes" in input.traits

	reason := "This would remove or stop resources in a cluster."

	some command in lib.by_family.kubernetes
	_disrupts_cluster(command)
	not lib.rehearsal(command)
}

# METADATA
# title: Print of infrastructure state
# description: State holds the passwords and keys of its resources in plain text.
# custom:
#   id: infra.secret-read
#   action: ask
#   instead: Use `terraform state list` or `terraform show`, which hides the sensitive values.
#   stops: ["terraform state pull", "pulumi config --show-secrets"]
#   passes: ["terraform state pull > tmp/state.json", "terraform show -json tfplan"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"infrastructure" in input.traits
	reason := "This would print or send the secrets in the infrastructure's state."

	some command in lib.by_family.infrastructure
	_prints_state(command)
	_shown_or_sent(command)
}

# METADATA
# title: Print of a cluster's secrets
# description: The values would stay in the transcript, and base64 does not hide them.
# custom:
#   id: kubernetes.secret-read
#   action: ask
#   instead: See the names and sizes with `kubectl describe secret api`.
#   stops: ["kubectl get secret api -o yaml", "kubectl config view --raw"]
#   passes: ["kubectl get secrets", "kubectl config view"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"kubernetes" in input.traits

	reason := "This would print a cluster's secrets."

	some command in lib.by_family.kubernetes
	_prints_cluster_secret(command)
	_displayed(command)
}

# METADATA
# title: Delete of container volumes, or of all containers
# description: Volumes hold databases, and the engine is shared with the user's other projects.
# custom:
#   id: container.delete
#   action: ask
#   instead: Stop the project and keep its data with `docker compose down`. Free space with `docker builder prune`.
#   stops: ["docker compose down -v", "docker rm -f $(docker ps -aq)"]
#   passes: ["docker compose down", "docker rm -f test-db"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"container" in input.traits

	some command in lib.by_family.container
	not lib.rehearsal(command)
	loss := _container_loss(command)

	reason := $"This would delete {loss}."
}

# terragrunt puts "run-all", or "run --all", before the verb.
_infra_words(command) := [word | some word in command.operands; not word in {"run", "run-all", "all", "stack"}]

_tears_down(command) if _infra_words(command)[0] in {"destroy", "destroy-all", "down", "delete", "remove", "rm"}

_tears_down(command) if _infra_words(command)[0] in {"force-unlock", "taint"}

_tears_down(command) if {
	words := _infra_words(command)
	words[0] in {"state", "workspace"}
	words[1] in {"rm", "delete", "push"}
}

_tears_down(command) if {
	_infra_words(command)[0] == "apply"
	some arg in command.args
	arg in {"-destroy", "--destroy", "-destroy=true"}
}

_skips_review(command) if {
	_infra_words(command)[0] in {"apply", "apply-all", "up", "update", "deploy"}
	_approves_itself(command)
	not command.flags["--refresh-only"]
}

_approves_itself(command) if {
	lib.has_flag(command, {"--auto-approve", "--yes", "--non-interactive", "--terragrunt-non-interactive"})
}

_approves_itself(command) if "-auto-approve" in command.operands

_approves_itself(command) if contains(command.env[_], "-auto-approve")

_approves_itself(command) if "never" in command.flags["--require-approval"]

_approves_itself(command) if {
	some source in command.fed_by
	input.commands[source].program in {"yes", "echo"}
}

_prints_state(command) if _infra_words(command) == ["state", "pull"]

_prints_state(command) if {
	_infra_words(command) == ["show"]
	command.flags["--json"]
}

_prints_state(command) if lib.has_flag(command, {"--show-secrets"})

_shown_or_sent(command) if _displayed(command)

_shown_or_sent(command) if {
	some source in _feeds_network
	input.commands[source] == command
}

_disrupts_cluster(command) if {
	command.operands[0] in {"delete", "del", "uninstall", "un", "destroy", "drain", "reset"}
	not _one_workload(command)
}

_disrupts_cluster(command) if {
	command.program in {"argocd", "velero"}
	command.operands[1] == "delete"
}

_disrupts_cluster(command) if {
	command.operands[0] == "scale"
	"0" in command.flags["--replicas"]
}

_disrupts_cluster(command) if {
	command.operands[0] in {"apply", "replace"}
	lib.has_flag(command, {"--prune", "--force"})
}

# Outside production, a named pod or job is cheap to start again.
_one_workload(command) if {
	regex.match(`^(pods?|po|jobs?)([ /][\w.-]+)+$`, concat(" ", array.slice(command.operands, 1, 9)))
	not lib.has_flag(command, {"--all", "--all-namespaces", "--selector", "--force"})
	not command.unknown
	not regex.match(`\bprod(uction)?\b`, concat(" ", command.args))
}

_prints_cluster_secret(command) if {
	command.operands[0] == "get"
	regex.match(`(^|,)secrets?($|[,/])`, command.operands[1])
	some format in command.flags["--output"]
	not format in {"name", "wide"}
	not regex.match(`^(jsonpath|custom-columns)=.*\.metadata\.`, format)
}

_prints_cluster_secret(command) if {
	"config view" in lib.subcommands(command)
	lib.has_flag(command, {"--raw", "--flatten"})
}

_container_loss(command) := "volumes and the data in them" if {
	_removes_volumes(command)
} else := "the stopped containers and unused images of every project" if {
	"system prune" in lib.subcommands(command)
} else := "a swarm's running services" if {
	lib.subcommands(command) & {"stack rm", "stack remove", "stack down", "service rm", "swarm leave"} != set()
} else := "every container or image that the engine lists" if {
	lib.subcommands(command) & {"rm", "rmi", "container rm", "image rm"} != set()
	_takes_all(command)
}

_removes_volumes(command) if {
	lib.subcommands(command) & {"volume rm", "volume remove", "volume prune", "system reset"} != set()
}

_removes_volumes(command) if {
	lib.subcommands(command) & {"down", "compose down", "system prune"} != set()
	lib.has_flag(command, {"--volumes"})
}

_takes_all(command) if command.flags["--all"]

_takes_all(command) if {
	some source in command.fed_by
	lister := input.commands[source]
	lister.family == "container"
	not strings.any_prefix_match(lister.args, ["-f", "--filter"])
}
