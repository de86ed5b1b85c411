import { beforeAll, expect, test } from "vitest";
import { describeWithBrowser } from "../support/browser.js";
import { startServer } from "../support/server.js";
import { withRows } from "./fixtures.js";

describeWithBrowser("the API reference", (open) => {
  const KEY = "a+secret";
  let url = "";
  beforeAll(async () => {
    ({ url } = await startServer([...withRows(), "--api-key", KEY]));
  });

  async function execute(page, operation) {
    await operation.locator(".opblock-summary-control").click();
    const response = page.waitForResponse(/./);
    await operation.locator("button", { hasText: "Execute" }).click();
    return response;
  }

  test("every route works as it is offered, with no outside assets", async () => {
    const page = await open(`${url}/docs?api_key=${KEY}`);
    await page.getByText("Score groups of rollouts").waitFor();
    const replies = {};
    for (const operation of await page.locator(".opblock").all()) {
      const response = await execute(page, operation);
      expect(response.status(), response.url()).toBe(200);
      replies[new URL(response.url()).pathname] = await response.text();
      // The page draws every open operation again at each step.
      await operation.locator(".opblock-summary-control").click();
    }
    for (const path of ["/v1/rewards", "/openrlhf/get_reward", "/slime/reward", "/verify"]) {
      expect(replies[path]).toContain("9.5");
    }
  });

  test.each([`/key/${KEY}/docs/`, `/docs/?api_key=${KEY}`])("%s loses its key, and still sends it", async (path) => {
    const page = await open(url + path);
    const response = await execute(page, page.locator(".opblock").first());
    expect([response.status(), page.url()]).toEqual([200, `${url}/docs`]);
  });
});
