// Retakes docs/images/playground.png from a running server, with the Chromium that $CHROMIUM names.
// Usage: node dist/bench/playground-screenshot.js [URL]
import { chromium } from "playwright-core";
import { packagePath } from "../files/package-path.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 600 }, deviceScaleFactor: 1.5 });
  await page.goto(process.argv[2] ?? "http://127.0.0.1:8080/");
  await page.getByText("fingerprint").waitFor();
  await page.locator('#results[aria-busy="false"]').waitFor();
  await page.screenshot({ path: packagePath("docs/images/playground.png"), fullPage: true, animations: "disabled" });
} finally {
  await browser.close();
}
