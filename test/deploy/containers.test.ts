import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { packagePath } from "../../files/package-path.js";
import { DEFAULT_LIMITS } from "../../src/server/limits.js";
import { runCli } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { KEY, shipped } from "./harness.js";

// No schema knows whether these files agree with the server and with each other.
const compose = parse(shipped("compose.yaml"), { merge: true });
const podOf = (path) => parse(shipped(`kubernetes/${path}`)).spec.template;
const { metadata, spec: pod } = podOf("base/deployment.yaml");
const [container] = pod.containers;

test("every variable is one that the server reads", async () => {
  const { stdout } = await runCli(["serve", "--help"]);
  const inPods = [...container.env, ...podOf("dataset/volume.yaml").spec.containers[0].env].map(({ name }) => name);
  const names = [...inPods, ...Object.keys(compose.services.drygrade.environment)];
  expect(stdout.match(/DRYGRADE_\w+/g)).toEqual(expect.arrayContaining(names));
});

test("the probes pass without the key, on a server with the pod's variables", async () => {
  const env = Object.fromEntries(container.env.map(({ name, value = KEY }) => [name, value]));
  const server = await startServer([], env);
  for (const { httpGet } of [container.startupProbe, container.readinessProbe, container.livenessProbe]) {
    expect((await fetch(server.url + httpGet.path)).status).toBe(200);
  }
  expect((await fetch(`${server.url}/v1/info`)).status).toBe(401);
});

test("nothing kills the server before its accepted requests have had their time", () => {
  const pause = Number(container.lifecycle.preStop.exec.command[1]);
  expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(pause + DEFAULT_LIMITS.shutdownTimeout);
  expect(Number.parseFloat(compose.services.drygrade.stop_grace_period)).toBeGreaterThan(
    DEFAULT_LIMITS.shutdownTimeout,
  );
});

test("the Services and the disruption budget select the pods", () => {
  const specsOf = (name) => parseAllDocuments(shipped(`kubernetes/base/${name}`)).map((text) => text.toJS().spec);
  const [, budget] = specsOf("scaling.yaml");
  expect(budget.selector.matchLabels).toEqual(metadata.labels);
  for (const { selector, ports } of specsOf("services.yaml")) {
    expect(selector).toEqual(metadata.labels);
    for (const { port, targetPort } of ports) {
      expect(container.ports).toContainEqual({ name: targetPort, containerPort: port });
    }
  }
});

test("Compose publishes only on loopback, and has no default key or password", () => {
  const { drygrade, grafana } = compose.services;
  for (const port of Object.values(compose.services).flatMap(({ ports }) => ports))
    expect(port).toMatch(/^127\.0\.0\.1:/);
  expect(drygrade.environment.DRYGRADE_API_KEY).toMatch(/^\$\{\w+:\?/);
  expect(grafana.environment.GF_SECURITY_ADMIN_PASSWORD).toMatch(/^\$\{\w+:\?/);
});

test("Compose mounts each file where Prometheus and Grafana look for it", () => {
  const { prometheus, grafana } = compose.services;
  const [scrape] = parse(shipped("prometheus/prometheus.yml")).scrape_configs;
  expect(scrape.authorization.credentials_file).toBe(`/run/secrets/${prometheus.secrets[0]}`);

  const [{ options }] = parse(shipped("grafana/provisioning/dashboards/drygrade.yaml")).providers;
  expect(grafana.volumes).toContain(`./grafana/dashboards:${options.path}:ro`);
  expect(dirname(grafana.environment.GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH)).toBe(options.path);
  const sources = [...prometheus.volumes, ...grafana.volumes].flatMap((volume) => /^\.[^:]+/.exec(volume) ?? []);
  expect(sources.filter((source) => !existsSync(packagePath(`deploy/${source}`)))).toEqual([]);
});
