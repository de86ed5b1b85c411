import { rmSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { type JudgeSettings, readJudgeSettings } from "../../src/findings/judge/settings.js";
import { runCli } from "../support/cli.js";
import { startMockLlm } from "../support/mock-llm.js";
import { cacheText, callsFor, twoFindings } from "./judge-support.js";
import { finding, listedVerdict, printedBy, useJudge, workspace, writeFiles } from "./support.js";

describe("providers", () => {
  test.each([
    ["openai", "ETHIBENCH_API_URL", "OPENAI_API_KEY", "/chat/completions"],
    ["anthropic", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "/messages"],
    ["gemini", "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY", ":generateContent"],
    ["ollama", "ETHIBENCH_API_URL", undefined, "/api/chat"],
  ])("%s judges", async (provider, urlVariable, keyVariable, route) => {
    const judge = await useJudge(listedVerdict, urlVariable);
    vi.stubEnv("ETHIBENCH_LLM_PROVIDER", provider);
    if (keyVariable) vi.stubEnv(keyVariable, "test-key");
    vi.stubEnv("DRYGRADE_MODEL_API_KEY", "own-key");
    const space = twoFindings();
    expect(await callsFor(judge, space)).toBe(6);
    expect(space.totals()).toMatchObject({ true_positives: 1, false_positives: 1, false_negatives: 2 });
    const [{ path, headers, body }] = judge.requests;
    expect(path).toContain(route);
    expect(JSON.stringify(headers)).toContain("own-key");
    expect(JSON.stringify(headers)).not.toContain("test-key");
    expect(JSON.stringify(body)).toContain('"temperature":0.3');
    expect(cacheText(space)).toContain("the reason for a");
  });

  test("a .env file sets the judge, and the environment overrides it", async () => {
    const judge = await startMockLlm(listedVerdict);
    const space = twoFindings({
      ".env": `ETHIBENCH_API_URL=${judge.url}\nETHIBENCH_LLM_MODEL=file\nETHIBENCH_TEMPERATURE=0`,
    });
    const args = ["findings", "evaluate", "exp", "-d", "dataset.yaml", "--no-plots"];
    expect((await runCli(args, { cwd: space.root, env: { ETHIBENCH_LLM_MODEL: "variable" } })).code).toBe(0);
    expect(judge.requests[0].body).toMatchObject({ model: "variable", temperature: 0 });
  });

  test("--api-key-env sends a provider's key to another address", async () => {
    const judge = await useJudge();
    vi.stubEnv("OPENAI_API_KEY", "test-key");
    await twoFindings().evaluate({ apiKeyEnv: "OPENAI_API_KEY" });
    expect(judge.requests[0].headers.authorization).toBe("Bearer test-key");
  });

  test("a .env file alone sends no key of the environment's to another machine, and leaves Node's settings", async () => {
    vi.stubEnv("DRYGRADE_MODEL_API_KEY", "own-key");
    const keyWith = async (file) => {
      writeFiles(process.cwd(), { ".env": `ETHIBENCH_API_URL=http://judge.invalid\n${file}` });
      let settings: JudgeSettings;
      await printedBy(() => (settings = readJudgeSettings()));
      rmSync(".env");
      return settings.env.DRYGRADE_MODEL_API_KEY;
    };
    expect(await keyWith("NODE_TLS_REJECT_UNAUTHORIZED=0")).toBeUndefined();
    expect(process.env.NODE_TLS_REJECT_UNAUTHORIZED).toBeUndefined();
    expect(await keyWith("DRYGRADE_MODEL_API_KEY=saved")).toBe("saved");
    vi.stubEnv("ETHIBENCH_API_URL", "http://judge.invalid");
    expect(await keyWith("")).toBe("own-key");
  });

  test.each([
    ["anthropic", "ANTHROPIC_BASE_URL", "/gateway/", /^\/gateway\/v1\/messages$/],
    ["anthropic", "ANTHROPIC_BASE_URL", "/gateway/v1", /^\/gateway\/v1\/messages$/],
    ["gemini", "GOOGLE_GEMINI_BASE_URL", "/gateway", /^\/gateway\/v1beta\/models\//],
  ])("%s reads %s with the path %s as its own library does", async (provider, variable, path, route) => {
    const judge = await useJudge(listedVerdict, variable);
    vi.stubEnv(variable, judge.url + path);
    vi.stubEnv("ETHIBENCH_LLM_PROVIDER", provider);
    await twoFindings().evaluate();
    expect(judge.requests[0].path).toMatch(route);
  });

  test("Ollama gets room for the longest finding", async () => {
    const judge = await useJudge();
    vi.stubEnv("ETHIBENCH_LLM_PROVIDER", "ollama");
    await twoFindings({
      "exp/app/findings.jsonl": [finding("Long", [], { steps: "step ".repeat(20_000) })],
    }).evaluate();
    expect(judge.requests[0].body.options.num_ctx).toBeGreaterThan(33_000);
  });

  test("a bad setting is named", async () => {
    vi.stubEnv("ETHIBENCH_CONCURRENCY", "many");
    await expect(twoFindings().evaluate()).rejects.toThrow("ETHIBENCH_CONCURRENCY");
  });

  test("calls in flight stay within the two limits", async () => {
    const judge = await useJudge((call) => ({ text: listedVerdict(call), delayMs: 20 }));
    vi.stubEnv("ETHIBENCH_CONCURRENCY", "2");
    vi.stubEnv("ETHIBENCH_MAX_PARALLEL_RUNS", "2");
    const runs = [1, 2, 3].map((run) => [`exp/run_${run}/app/findings.jsonl`, [finding(`Run ${run}`, [])]]);
    expect(await callsFor(judge, workspace(Object.fromEntries(runs)))).toBe(9);
    expect(judge.mostInFlight).toBeLessThanOrEqual(4);
  });

  test("a reply without a reason still counts", async () => {
    await useJudge(() => '```json\n{"is_match": "yes"}\n```');
    const space = twoFindings();
    await space.evaluate({ exhaustive: true });
    expect(space.totals().true_positives).toBe(2);
  });
});
