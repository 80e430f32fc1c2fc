// A real `pirc serve` in a copy of the demo's project, and Chromium pages that fail on any error.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";

import { launch } from "./browser.js";
import { Sites } from "./sites.js";

export const PIRC = process.env.PIRC ?? "../target/debug/pirc";
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Enough to see the demo's habits, and little more. */
const BUDGETS = `[standard]
screen = { nodes = 2_000, depth = 5 }
second = { nodes = 0 }
confirm = { nodes = 10_000, depth = 8, hash_mb = 1 }
publish = { nodes = 30_000, depth = 10, hash_mb = 1 }
`;

let browser, home;
export const mock = new Sites();

before(async () => {
  home = mkdtempSync(join(tmpdir(), "pirc-web-"));
  execFileSync(PIRC, ["init", join(home, "base"), "--demo", "--repertoire", "pirc-kid"]);
  writeFileSync(join(home, "base/rules/budgets.toml"), BUDGETS);
  execFileSync(PIRC, ["-C", join(home, "base"), "build", "facts", "--quiet"]);
  browser = await launch();
  await mock.listen();
});

after(async () => {
  await browser?.close();
  mock.server.close();
  rmSync(home, { recursive: true });
});

export class Site {
  pages = [];
  /** What the pages have logged, thrown or been refused. */
  errors = [];

  static async start(test, ...flags) {
    return Site.with(join(home, "base"), test, flags);
  }

  /** In an empty folder. Once that is a project, it gets the small budgets and their searches. */
  static async startEmpty(test, ...flags) {
    const site = await Site.with(null, test, flags);
    for (const file of ["rules/budgets.toml", "store/evaluations.redb"]) {
      cpSync(join(home, "base", file), join(site.folder, file));
    }
    return site;
  }

  static async with(copied, test, flags) {
    const site = new Site();
    site.folder = mkdtempSync(join(home, "project-"));
    if (copied) cpSync(copied, site.folder, { recursive: true });
    await site.listen(0, flags);
    test.after(async () => {
      await Promise.all(site.pages.map((page) => page.context().close()));
      await site.kill();
      assert.deepEqual(site.errors, []);
    });
    return site;
  }

  async listen(port, flags = []) {
    const words = ["-C", this.folder, "serve", "--json", "--port", port, ...flags];
    const sites = ["CHESSCOM", "LICHESS", "OPENINGS", "STOCKFISH"].map((it) => [
      `PIRC_${it}_URL`,
      mock.url,
    ]);
    const env = {
      ...process.env,
      ...Object.fromEntries(sites),
      PIRC_MODELS: join(this.folder, "models.toml"),
    };
    this.server = spawn(PIRC, words, { env, stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.server.stdout)) {
      return Object.assign(this, JSON.parse(line));
    }
    assert.fail("the server did not start");
  }

  async kill() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  pirc(...words) {
    return execFileSync(PIRC, ["-C", this.folder, ...words], { stdio: "pipe" });
  }

  write(file, text) {
    mkdirSync(join(this.folder, file, ".."), { recursive: true });
    writeFileSync(join(this.folder, file), text);
  }

  /** In a browser of its own. */
  async open(address = "", options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    page.on("console", (it) => it.type() === "error" && this.errors.push(it.text()));
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("request", (it) => it.url().startsWith(this.url) || this.errors.push(it.url()));
    this.pages.push(page);
    await page.goto(new URL(address, this.url).href);
    return page;
  }

  /** Takes in the requests that failed on purpose. */
  forgive(pattern) {
    assert.ok(this.errors.some((error) => pattern.test(error)));
    this.errors = this.errors.filter((error) => !pattern.test(error));
  }

  /** With the page's cookies. */
  async api(page, path) {
    const reply = await page.request.get(`${this.url}api/v1/${path}`);
    assert.equal(reply.status(), 200);
    return path.includes("/pgn") ? reply.text() : reply.json();
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const sees = (page, text) => page.locator("main, #toast").getByText(text).first().waitFor();
export const shows = (page, fen) => page.locator(`.table .board[data-fen="${fen}"]`).waitFor();
export const query = (page, name) => new URL(page.url()).searchParams.get(name);
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** The middle of a square, where White is at the bottom. */
export async function middle(page, square) {
  const { x, y, width } = await page.locator(".table .board").boundingBox();
  const [file, rank] = ["abcdefgh".indexOf(square[0]), Number(square[1])];
  return [x + ((file + 0.5) * width) / 8, y + ((8.5 - rank) * width) / 8];
}

export async function say(page, move) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

export async function type(page, move) {
  await sees(page, "Your move.");
  const plies = await page.locator(".moves button").count();
  await say(page, move);
  await page.locator(`.moves [data-ply="${plies + 1}"]`).waitFor();
}

/** It must pass axe's rules, and fit the window's width. */
export async function isAccessible(page) {
  await page.locator("main:not([inert]) h1").waitFor();
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
  assert.deepEqual(faults, [], page.url());
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

export const SIZES = {
  phone: { width: 360, height: 740 },
  landscape: { width: 740, height: 360 },
  desktop: { width: 1280, height: 800 },
};

/** It must be accessible. With PICTURES set, it is saved in that folder. */
export async function looks(page, name, fullPage = false) {
  await isAccessible(page);
  const { PICTURES } = process.env;
  if (PICTURES) await page.screenshot({ path: join(PICTURES, `${name}.png`), fullPage });
}

export async function resign(page) {
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await sees(page, "won by resignation.");
}
