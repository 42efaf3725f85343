package baton.lexicon

_infrastructure := [
	{"words": {`
		infrastructure, infra, terraform, terragrunt, opentofu, pulumi, cloudformation, cdk, bicep, ansible, docker,
		dockerfile, dockerize, containerize, podman, base image, container image, container registry, kubernetes, k8s,
		kubectl, kustomize, helm, istio, argocd, argo cd, configmap, statefulset, daemonset, service mesh, eks, gke,
		aks, ecs, ecr, ec2, rds, fargate, cloud run, aws lambda, s3 bucket, cloudfront, route 53, route53, cloudflare,
		cloudwatch, api gateway, nat gateway, vpc, subnet, cidr, bastion, availability zone, multi-region, ci/cd, cicd,
		github action, gitlab ci, circleci, jenkins, jenkinsfile, buildkite, continuous delivery, deploy, deployment,
		redeploy, blue-green, canary release, production, prod, staging, load balancer, load balancing, alb, elb,
		reverse proxy, nginx, haproxy, traefik, ingress, dns, cname, nameserver, cdn, autoscale, autoscaler,
		auto-scaling, node pool, failover, disaster recovery, systemd, virtual machine, monitoring, prometheus,
		alertmanager, grafana, datadog, pagerduty, readiness probe, liveness probe, devops, gitops, sre, iac, tfstate,
		crossplane, openshift, rancher, k3s, minikube, kubelet, kubeconfig, karpenter, keda, linkerd, etcd, coredns,
		cert-manager, fluxcd, spinnaker, tekton, teamcity, travis, codebuild, codepipeline, cloud build, azure pipeline,
		self-hosted runner, saltstack, cloud-init, containerd, ghcr, artifactory, openstack, proxmox, vmware,
		hypervisor, bare metal, data center, datacenter, data centre, on-prem, on-premises, vps, digitalocean, linode,
		hetzner, fly.io, elastic beanstalk, app engine, app service, cloud function, cloud sql, elasticache, ebs, efs,
		nlb, security group, transit gateway, fastly, akamai, varnish, caddy, httpd, gunicorn, uwsgi, pgbouncer,
		iptables, wireguard, tailscale, bgp, vlan, dhcp, mx record, txt record, spf, dkim, dmarc, crontab, logrotate,
		high availability, zero-downtime, spot instance, instance type, node group, persistent volume, crashloopbackoff,
		oomkilled, opsgenie, nagios, zabbix, new relic, splunk, logstash, fluentd, fluent bit, observability, on-call,
		oncall, slo, preprod, pre-production, loki, jaeger, thanos, kibana, graviton, cloudtrail, cloud provider,
		launch template, auto scaling group, ami, helmfile, skaffold, buildx, buildkit, nomad job, puppet module,
		chef cookbook, capistrano, kamal, dokku, vagrant, nixos, systemctl, sysctl, journald, nfs, ceph, zfs, lvm
	`}},
	{
		"words": {"pipeline"},
		"near": {`
			ci, cd, build, release, deploy, deployment, delivery, gitlab, github, azure, bitbucket, runner, publish,
			merge
		`},
	},
	{
		"words": {"ci"},
		"near": {`workflow, pipeline, runner, job, config, matrix, cache, set up, step`},
		"unless": {`flaky, badge`},
	},
	{"words": {"workflow"}, "near": {`github, release, publish, runner`}},
	{"words": {`roll back, rollback, rollout`}, "near": {`release, service, server, region, canary`}},
	{"words": {"registry"}, "near": {`image, push`}},
	{"words": {"replica"}, "near": {`service, worker, scale, increase, reduce`}, "unless": _stored},
	{"words": {"backup"}, "near": {`server, nightly, offsite, restore, snapshot, volume`}, "unless": _stored},
	{
		"words": {`container, cluster, pod`},
		"near": {`
			memory, cpu, oom, oomkilled, restart, replica, registry, namespace, volume, root, upgrade, provision, drain,
			evict, crashloopbackoff, health check, sidecar, kafka, redis, elasticsearch
		`},
		"unless": (_cosmetic | {`div, cocoapods, ios`}),
	},
	{
		"words": {`aws, gcp, azure, google cloud, heroku, s3, lambda, vm, server`},
		"near": {`
			provision, decommission, region, resize, scale up, scale down, reboot, spin up, lifecycle, ubuntu, kernel,
			disk
		`},
	},
	{
		"words": {`aws, gcp, azure, google cloud, heroku`},
		"near": {`migrate, move, account, instance, set up, configure, host`},
	},
]

_infrastructure_hints := [
	# Machines, and the networks between them.
	{
		"words": _machines,
		"near": {`
			disk, ram, cpu, reboot, out of memory, memory, overloaded, idle, add another, replace, rebuild, image,
			provision, decommission, resize, scale, patch, os, kernel, ubuntu, debian, centos, rhel, amazon linux, swap,
			outage, unreachable, went down, goes down, is down, out of space, capacity, region, spin up, tear down,
			shut down, retire, bigger, larger, upgrade, migrate, restart, ntp, uptime, maintenance
		`},
		"reach": 6,
		"unless": (_cosmetic | {`
			dev server, language server, test runner, state machine, react, node 18, node 20, node 22, dialog, text box,
			mock
		`}),
	},
	{
		"words": {`
			aws, gcp, azure, google cloud, heroku, vercel, netlify, s3, gcs, sqs, sns, cloud, hosting, bucket,
			serverless
		`},
		"near": {`
			move, migrate, switch, host, region, replicate, replication, cost, bill, spend, quota, lifecycle,
			versioning, create, delete, set up, tear down, policy, account, timeout, memory, concurrency, cold storage,
			glacier
		`},
		"unless": (_cosmetic | {`word cloud, point cloud, tag cloud, histogram, hash, sdk`}),
	},
	{
		"words": {`port`},
		"near": {`open, close, expose, block, forward, inbound, outbound, internet, network`},
		"reach": 5,
		"unless": (_cosmetic | {`serial, usb, localhost, dev server, midi`}),
	},
	{
		"words": {`domain, subdomain, www, apex, hostname, traffic`},
		"near": {`
			point, renew, transfer, registrar, cut over, cutover, route, shift, drain, redirect, new host, new server,
			wildcard, mirror
		`},
		"unless": (_cosmetic | {`model, logic, analytics, chart`}),
	},
	{
		"words": {`
			egress, peering, static ip, elastic ip, ipv6, private network, edge cache, edge node, proxy server, cutover,
			go-live, go live, outage, downtime, maintenance window, live site, live server, live environment,
			live system, canary, build agent, build server, build farm, restore drill, log shipping, log aggregation,
			log rotation, branch protection, site is down, site down, service is down, api is down, website is down,
			cold start, cron host, blue green, rolling update, rolling restart, feature environment, cloud bill,
			cloud cost, reserved instance, object storage, status page, release process, release job, release script,
			release automation, nightly build, in actions, merge queue, required check, sqs, sns, kinesis, eventbridge,
			step function, pub/sub, dead-letter queue, message broker, aws, gcp, heroku, vercel, netlify, goreleaser,
			semantic-release, multi-arch, runner image, build image, build matrix, build cache, ci runner, red on main,
			builds on main, master build, main build, oom kill, oom killer, out of memory kill, at the proxy,
			behind a proxy, behind the proxy, proxy config, web server, app server, mail server, smtp relay,
			server config, server setup, new server, new region, second region, another region, hosting provider,
			self-host, redundancy, disk space, disk usage, inode, uptime, log retention, distributed tracing,
			opentelemetry collector, incident response, runbook, sysadmin, ops team, package repository, apt repository,
			homebrew tap, network policy, service discovery, traffic split, load shedding, warm standby, hot standby,
			release tooling, release management, manual release, nat, spot capacity, spot node, gpu node, compute node,
			worker node, disk failure, mail relay, workflow run, workflow file, third-party action, reusable workflow,
			composite action, backup strategy, backup job, backup policy, automated backup, scale out,
			capacity planning, environment management, private registry, load balance, cloud account, cloud resource
		`},
		"unless": (_cosmetic | {`parse, parser, validation, chrome`}),
	},
	{
		"words": {`502, 502s, 503, 504, bad gateway, gateway timeout, 5xx`},
		"near": {`gateway, proxy, upstream, release, restart, spike, peak, load, traffic, intermittent, alert`},
		"unless": (_cosmetic | {`retry, client, message, page`}),
	},
	# Watching what runs, and keeping it safe.
	{
		"words": {`alert, alerting, alarm, monitor, paging, health check, healthcheck`},
		"near": {`
			disk, cpu, memory, latency, job, log-based, metric, downtime, failure, sla, error rate, uptime, queue,
			server, service, cluster, node, 5xx, threshold, heartbeat, backup, cron
		`},
		"unless": (_cosmetic | {`dialog, toast, modal, text, page, banner`}),
	},
	{
		"words": {`backup, snapshot`},
		"near": {`
			nightly, daily, hourly, introduce, set up, configure, failing, missing, rotate, automate, automatic,
			schedule, off-site, offsite, restore, verify, bucket, disk, volume, region
		`},
		"unless": (_cosmetic | {`test, jest, settings, editor, note`}),
	},
	{
		"words": {`
			kafka, rabbitmq, redis, elasticsearch, opensearch, memcached, zookeeper, consul, nomad, vault, envoy,
			apache, tomcat
		`},
		"near": {`
			upgrade, broker, node, provision, scale, cluster, replication, sentinel, eviction, maxmemory, heap, managed,
			host, vhost, stand up, resize
		`},
		"unless": {`client, library, license, licence`},
	},
	{
		"words": {`worker, instance, replica, dyno, node`},
		"near": {`
			scale up, scale down, scale out, scale to, more memory, memory limit, second region, number of, idle, double
		`},
		"reach": 4,
		"unless": {`web worker, service worker, thread, class, tree, graph, dom`},
	},
	# How a change gets out.
	{
		"words": {`environment`},
		"near": {`
			preview, qa, uat, sandbox, second, separate, new, dedicated, load testing, shared, per branch,
			per pull request, demo, ephemeral, spin up, tear down, promote, provision, live
		`},
		"reach": 3,
		"unless": {`variable, virtual, python, local`},
	},
	{
		"words": {`publish, release, ship, push, promote, build`},
		"near": {`
			on tag, on merge, on every merge, on every push, on each push, on push, every commit, automate,
			automatically, to the server, to live
		`},
		"reach": 6,
		"unless": (_cosmetic | {`post, article, draft, note, notification, lock, order`}),
	},
	{
		"words": {`ci, gitlab, runner`},
		"shape": `(?i)\b(in|on|to|from|up|the|our) ci\b|^\W*ci\b`,
		"unless": {`flaky, badge, test`},
	},
	{
		"words": {`container`},
		"near": {`run, ship, build, image, start, exit, port, mount, non-root, runtime, entrypoint`},
		"unless": (_cosmetic | {`div, flex, scroll, width, height`}),
	},
	{
		"words": {`lambda`},
		"near": {`
			timeout, memory, function url, layer, runtime, concurrency, invoke, invocation, trigger, handler
		`},
		"unless": {`expression, syntax, closure, kotlin, named function`},
	},
	{
		"words": {`lint, linter, test, build, check, scan`},
		"near": {`
			on every pull request, on each pull request, on every pr, on each pr, on pull requests, before merge
		`},
		"unless": _cosmetic,
	},
	# None of these is a signal alone, but two together are.
	{
		"words": _operated,
		"near": _operated,
		"reach": 8,
		"unless": (_cosmetic | {`
			dev server, language server, service worker, web worker, localhost, dialog, panel, dom, tree
		`}),
	},
	{
		"words": {`pipeline`},
		"near": {`broken, red, fail, stage, job, trigger, main, master, branch, green, pull request`},
		"reach": 4,
		"unless": (_cosmetic | {`data, etl, import, deal`}),
	},
]

_machines := {`server, host, box, machine, vm, instance, droplet, cluster, fleet, runner, worker node`}

# Words of running a service.
_operated := {`
	server, host, hosting, instance, vm, cluster, pod, worker, runner, cron, daemon, region, zone, edge, gateway, proxy,
	upstream, traffic, domain, subdomain, https, bucket, volume, disk, cloud, aws, gcp, azure, arm, cpu, replica, scale,
	capacity, uptime, rollout, rollback, provision, reboot, nightly, static asset, artifact, registry, namespace,
	network, internet, fleet, ops, incident
`}
