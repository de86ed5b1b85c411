import { afterAll, vi } from "vitest";

// The helpers register their clean-up as they load, so each file must load them anew.
vi.resetModules();

const [cwd, env] = [process.cwd(), { ...process.env }];
afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
});
