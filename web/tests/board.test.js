// The analysis board, and every screen at three sizes. With PICTURES set, each is saved there.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { SIZES, Site, button, link, looks, middle, query, say, sees, shows } from "./harness.js";

async function attempt(page, move, board = page) {
  await board.getByLabel("Try a move").first().fill(move);
  await page.keyboard.press("Enter");
  await board.locator(".ruling .remark").first().waitFor();
}

test("a move on a finding gets its verdict and its reply, and stays in the address", async (t) => {
  const site = await Site.start(t);
  const page = await site.open();
  const [finding] = (await site.api(page, "findings")).findings;
  await page.getByRole("link", { name: finding.title }).click();
  await attempt(page, finding.habitual);
  await sees(page, /after it/);
  await page.getByRole("button", { name: /^Reply / }).click();
  await page.locator('.variation [data-ply="2"]').waitFor();
  const fen = await page.locator(".table .board").getAttribute("data-fen");
  assert.equal(query(page, "try").split(",")[0], finding.refutation_moves[0].uci);

  await page.reload();
  await shows(page, fen);
  await page.keyboard.press("ArrowLeft");
  await shows(page, finding.refutation_moves[0].fen);
  await button(page, "Back to the page").click();
  await shows(page, finding.fen);
  assert.equal(query(page, "try"), null);

  await page.locator(".line.recommended [data-ply='2']").click();
  await link(page, "All findings").click();
  await page.goBack();
  await shows(page, finding.line_moves[1].fen);
  await button(page, "Previous").click();
  await page.keyboard.press("Space");
  await shows(page, finding.line_moves[1].fen);
  assert.equal(await page.locator("nav [aria-current]").textContent(), "Findings");
});

test("a model game keeps its marks, follows its own move, and branches at any other", async (t) => {
  const site = await Site.start(t);
  site.write("model.pgn", "1. e4 e5 2. Nf3 Nc6?! 3. Bc4 $1 Bc5 4. c3 *");
  site.pirc("archive", "import", join(site.folder, "model.pgn"), "--source", "Made up");
  const page = await site.open();
  while ((await site.api(page, "users/me")).model_games === 0) await page.waitForTimeout(100);
  const [{ id }] = (await site.api(page, "archive/games")).games;
  assert.match(await site.api(page, `games/${id}/pgn`), /Nc6 \$6 3\. Bc4 \$1/);
  await page.goto(`${site.url}?replay=${id}&ply=5`);
  await sees(page, "Nc6?!");
  await page.getByLabel("Try a move").fill("Bc5");
  await page.keyboard.press("Enter");
  await page.waitForURL(/ply=6$/);

  await page.locator(".board.movable").waitFor();
  for (const square of ["e1", "h1"]) await page.mouse.click(...(await middle(page, square)));
  await sees(page, /4\.O-O is/);
  assert.equal(query(page, "try"), "e1g1");
  await page.locator(".bar").waitFor();
  await button(page, "Back to the game").click();
  await page.waitForURL(/ply=6$/);
});

test("a sitting that the server has forgotten begins again, and says so", async (t) => {
  const site = await Site.start(t);
  const page = await site.open("?tutor=lesson&topic=check");
  await button(page, "Try it").click();
  await button(page, "Hint").waitFor();
  await site.kill();
  await site.listen(new URL(site.url).port);
  await say(page, "Bxe1");
  await sees(page, "The server has been restarted");
  await sees(page, "Lesson: Check");
  site.forgive(/status of 404/);
});

test("every screen fits a phone, upright and on its side, and a desk", async (t) => {
  const site = await Site.start(t);
  site.write("pirc.toml", 'repertoire = "pirc-kid"\nwhole_games = true\n');
  site.write("rules/thresholds.toml", "[weakness]\nerrors = 3\ncost_rate = 0.1\n");
  site.pirc("build", "facts");
  for (const [nth, [size, viewport]] of Object.entries(SIZES).entries()) {
    const page = await site.open("", { viewport });
    const { findings, weaknesses } = await site.api(page, "findings");
    const [{ id, members, habitual }] = findings;
    const [{ played }] = weaknesses[0].examples;
    const screens = {
      findings: [""],
      finding: [`?finding=${id}`, () => attempt(page, habitual)],
      weakness: [`?finding=${weaknesses[0].id}`, () => attempt(page, played)],
      game: [
        `?replay=${members[0].game}&ply=${members[0].ply + 1}`,
        () => sees(page, "Best from here"),
      ],
      games: ["?view=games", () => sees(page, /^\d+ games$/)],
      lines: ["?view=repertoire&moves=e4"],
      play: ["?view=play"],
      blind: ["?view=blind"],
      train: ["?view=train"],
      drill: ["?tutor=drill"],
    };
    for (const [at, [name, [address, act]]] of Object.entries(screens).entries()) {
      // Each screen is seen in the light and in the dark, at one size or another.
      await page.emulateMedia({ colorScheme: (at + nth) % 2 ? "dark" : "light" });
      await page.goto(site.url + address);
      await act?.();
      await looks(page, `${size}-${name}`);
      const cutOff = (links) => links.some((it) => it.getBoundingClientRect().right > innerWidth);
      assert.ok(!(await page.locator("nav a").evaluateAll(cutOff)), name);
      for (const board of await page.locator(".table .board").all()) {
        assert.ok((await board.boundingBox()).height <= viewport.height, `${name}, ${size}`);
      }
    }
  }
});
