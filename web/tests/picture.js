// Saves a picture of a project's first habit. Its arguments are pirc, the project and the file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { launch } from "./browser.js";

const [pirc, project, path] = process.argv.slice(2);
const browser = await launch();
const server = spawn(pirc, ["-C", project, "serve", "--json", "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const [line] = await once(createInterface(server.stdout), "line");
  const page = await browser.newPage({
    viewport: { width: 1100, height: 720 },
    reducedMotion: "reduce",
  });
  await page.goto(JSON.parse(line).url);
  await page.locator('main a[href*="finding=habit-"]').first().click();
  await page.locator(".table .board").waitFor();
  await page.screenshot({ path });
} finally {
  server.kill();
  await browser.close();
}
