import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { describeWithProgram } from "./programs.js";

// Chromium heeds only its last such list, so this one repeats what matters of Playwright's.
const DISABLED_FEATURES = [
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "HttpsUpgrades"],
  ...[
    "MediaRouter",
    "LensOverlay",
    "OptimizationHints",
    "NetworkTimeServiceQuerying",
    "PreconnectToSearch",
    "AimEnabled",
  ],
  // Each window would draw pages for an address bar that nobody sees, at as much CPU as a test's own page.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI", "InitialWebUI"],
  "SpareRendererForSitePerProcess",
];
const ARGS = ["--disable-gpu", "--disable-software-rasterizer", `--disable-features=${DISABLED_FEATURES}`];

/**
 * A suite with a real Chromium. `body` is given `open(url, contextOptions?)`, which resolves to a Playwright page.
 * A test fails if one of its pages throws, breaks its content security policy, opens a dialog or asks for anything
 * outside its own origin. Such a request is stopped before it leaves the browser.
 */
export function describeWithBrowser(name, body) {
  describeWithProgram("chromium", name, (executablePath) => {
    let browser: Browser;
    const faults = [];

    beforeAll(async () => {
      const { chromium } = await import("playwright-core");
      browser = await chromium.launch({ executablePath, args: ARGS });
    });
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(faults.splice(0)).toEqual([]);
    });
    afterAll(() => browser?.close());

    body(async (url, contextOptions = {}) => {
      const page = await browser.newPage(contextOptions);
      page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      page.on("dialog", (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        return dialog.dismiss();
      });
      await page.route(
        (target) => target.origin !== new URL(url).origin,
        (route) => {
          faults.push(`outside request: ${route.request().url()}`);
          return route.abort();
        },
      );
      await page.goto(String(url));
      return page;
    });
  });
}
