// The pages in Chromium, against the real server and the real Stockfish.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as harness from "./harness.js";

const { Site, button, clipboard, isAccessible, link, middle, query, sees, shows, type } = harness;
const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PASSWORD = "correct horse";
const MARKUP = "<img src=x onerror=alert(1)>";
/** How a request fails depends on the moment at which its server was killed. */
const KILLED = /net::ERR_/;

async function register(page, name) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Register").click();
  await link(page, "Account").waitFor();
}

test("a newcomer registers, plays, undoes and replays, under a base path", async (t) => {
  const site = await Site.start(
    t,
    "--accounts",
    "--open-registration",
    "--base-path",
    "/club/chess",
  );
  const page = await site.open();
  await link(page, "Sign in").click();
  await register(page, "Ann");
  await button(page, "Start the game").click();
  await sees(page, "Your move.");
  const id = query(page, "game");

  await page.mouse.move(...(await middle(page, "e2")));
  await page.mouse.down();
  await page.mouse.move(...(await middle(page, "e4")), { steps: 3 });
  await page.mouse.up();
  await page.locator('[data-ply="2"]').waitFor();
  await button(page, "Undo").click();
  await shows(page, START);
  for (const square of ["g1", "f3"]) await page.mouse.click(...(await middle(page, square)));
  await page.locator('[data-ply="2"]').waitFor();
  await type(page, "g3");
  await page.locator('[data-ply="4"]').waitFor();
  const { moves } = await site.api(page, `games/${id}/history`);
  assert.deepEqual([moves[0].san, moves[2].san], ["Nf3", "g3"]);

  await button(page, "Previous").click();
  await button(page, "Next").click();
  for (const square of ["f1", "g2"]) await page.mouse.click(...(await middle(page, square)));
  assert.ok(await button(page, "Undo").isDisabled());
  await button(page, "Back to live game").click();
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await sees(page, "Black won by resignation.");
  await shows(page, moves[3].fen);

  await link(page, "My games").click();
  await page.getByRole("link", { name: /Stockfish level 1200.*Lost/ }).click();
  await shows(page, START);
  for (const [key, ply] of Object.entries({ End: 4, ArrowLeft: 3, Home: 0, ArrowRight: 1 })) {
    await page.keyboard.press(key);
    await shows(page, moves[ply - 1]?.fen ?? START);
    assert.equal(query(page, "ply"), String(ply));
  }
  assert.equal(await page.locator("#spoken").textContent(), "1. White: knight f3.");
  await page.getByLabel("Speed").selectOption("Fast");
  await button(page, "Autoplay").click();
  await shows(page, moves[3].fen);
  await button(page, "Autoplay").waitFor();

  await page.goto(`${site.url}?replay=${id}&ply=3`);
  await shows(page, moves[2].fen);
  await button(page, "Copy FEN").click();
  await sees(page, "Copied the FEN.");
  assert.equal(await clipboard(page), moves[2].fen);
  const pgn = await site.api(page, `games/${id}/pgn?ply=3`);
  await button(page, "Copy PGN").click();
  await sees(page, "Copied the PGN.");
  assert.equal(await clipboard(page), pgn);
  const download = page.waitForEvent("download");
  await link(page, "Download PGN").click();
  assert.equal(readFileSync(await (await download).path(), "utf8"), pgn);

  await page.goBack();
  await shows(page, moves[3].fen);
  await page.goBack();
  await page.getByRole("heading", { name: "My games" }).waitFor();
  await page.goForward();
  await shows(page, moves[3].fen);
  await button(page, "Delete game").click();
  await button(page, "Delete").click();
  await sees(page, "You have no games yet.");
});

test("a finding leads to its games at the very move, and the rest can be analysed", async (t) => {
  const site = await Site.start(t);
  const page = await site.open();
  const [finding] = (await site.api(page, "findings")).findings;
  await page.getByRole("link", { name: finding.title }).click();
  await shows(page, finding.fen);
  await page.locator(".line.recommended [data-ply='1']").click();
  await page.keyboard.press("ArrowRight");
  await shows(page, finding.line_moves[1].fen);
  await page.getByText("Why this page?").click();
  await page.locator(".tree").getByText(finding.id).first().waitFor();

  await page.getByRole("list", { name: "Its games" }).getByRole("link").first().click();
  await page.locator(".table .arrow.recommended").waitFor();
  await link(page, finding.title).waitFor();
  const member = finding.members.find((it) => it.game === query(page, "replay"));
  assert.ok((await page.getByLabel("FEN").inputValue()).startsWith(member.epd));
  await page.getByRole("button", { name: new RegExp(`^Why\\?.*${member.played}`) }).click();
  await page.getByText("The working").click();
  await page.getByRole("columnheader", { name: member.played, exact: true }).waitFor();
  await isAccessible(page);
  await button(page, "Analyse the rest").click();
  await page.locator(".analysis .row:empty").waitFor({ state: "attached" });
  assert.equal((await site.api(page, `games/${member.game}/analysis`)).lacking, 0);

  await link(page, "Play from here").click();
  await button(page, "Start the game").click();
  await sees(page, "Your move.");
  assert.ok((await page.getByLabel("FEN").inputValue()).startsWith(member.epd));
});

test("a weakness hides its answers, and leads to a game that names the habit", async (t) => {
  const site = await Site.start(t);
  site.write("pirc.toml", 'repertoire = "pirc-kid"\nwhole_games = true\n');
  site.write("rules/thresholds.toml", "[weakness]\nerrors = 3\ncost_rate = 0.1\nmonth_games = 3\n");
  site.pirc("build", "facts");
  for (const options of [{}, { viewport: { width: 360, height: 740 }, colorScheme: "dark" }]) {
    const page = await site.open("", options);
    const [{ title, examples }] = (await site.api(page, "findings")).weaknesses;
    await page.getByText("The lost games, and the two sides compared").click();
    await isAccessible(page);
    await page.getByRole("link", { name: title }).click();
    await page.getByText("Month by month").click();
    const answer = page.getByText(examples[0].answer_text);
    assert.ok(await answer.isHidden());
    await page.getByText("Show the answer").first().click();
    await answer.waitFor();
    await isAccessible(page);

    await page.getByRole("link", { name: /^The game/ }).click();
    await shows(page, examples[0].fen);
    await page.locator(".turns").getByRole("link", { name: title }).first().waitFor();
    await isAccessible(page);
  }
});

test("the tree is walked by its moves, and leads to a page", async (t) => {
  const site = await Site.start(t);
  const page = await site.open();
  const [finding] = (await site.api(page, "findings")).findings;
  await link(page, "Lines").click();
  await shows(page, START);
  await button(page, "1.e4").click();
  await button(page, "1…d6").click();
  const { here } = await site.api(page, "repertoire?moves=e4+d6");
  await shows(page, here.fen);
  await sees(page, `${here.results.games} games`);
  await page.keyboard.press("Home");
  await shows(page, START);
  await page.keyboard.press("End");
  await shows(page, here.fen);
  assert.equal(query(page, "moves"), "e4 d6");

  await page.goto(`${site.url}?finding=${finding.id}`);
  await link(page, "See the line").click();
  await link(page, "This position has a page").click();
  await sees(page, finding.title);

  await link(page, "Lines").click();
  await button(page, "Start a preparation").click();
  await sees(page, "What you forget");
});

test("the list loads more, filters, fails, and is the same after going back", async (t) => {
  const site = await Site.start(t);
  const page = await site.open("?view=games");
  const cards = page.locator(".card");
  await button(page, "Load more").click();
  await cards.nth(45).click();
  await shows(page, START);
  await page.goBack();
  await cards.nth(59).waitFor();
  assert.ok((await page.evaluate(() => scrollY)) > 0);

  await page.getByLabel("Result").selectOption("Drawn");
  await cards.nth(59).waitFor({ state: "detached" });
  const { games } = await site.api(page, "users/me/games?result=draw");
  assert.equal(await cards.count(), games.length);
  await page.getByLabel("State").selectOption("Unfinished");
  await sees(page, "No game fits these filters.");

  await site.kill();
  await page.getByLabel("State").selectOption("All");
  await sees(page, "The server does not answer.");
  await site.listen(new URL(site.url).port);
  await button(page, "Try again").click();
  await cards.first().waitFor();
  site.forgive(KILLED);
});

test("two friends play by link through a restart, and their markup stays text", async (t) => {
  const site = await Site.start(t, "--accounts");
  const fen = encodeURIComponent("8/1P5k/8/8/8/8/7p/K7 w - - 0 60");
  const ann = await site.open(site.owner_url);
  await register(ann, "<b>Ann</b>");
  await ann.goto(`${site.url}?view=play&fen=${fen}`);
  await ann.getByLabel("A friend, by link").check();
  await button(ann, "Start the game").click();
  const invitation = await ann.getByLabel("Send this link").inputValue();
  const bob = await site.open(invitation, { hasTouch: true });
  await sees(bob, "<b>Ann</b> invites you to play.");
  await bob.getByLabel("Your name").fill(MARKUP);
  await button(bob, "Join as Black").click();
  await sees(ann, MARKUP);

  for (const square of ["b7", "b8"]) await ann.mouse.click(...(await middle(ann, square)));
  await button(ann, "rook").click();
  await shows(bob, "1R6/7k/8/8/8/8/7p/K7 b - - 0 60");
  await site.kill();
  await sees(bob, "The connection is lost.");
  await site.listen(new URL(site.url).port, ["--accounts"]);
  // The board is the other way up for Black.
  for (const square of ["a7", "a8"]) await bob.touchscreen.tap(...(await middle(bob, square)));
  await button(bob, "queen").tap();
  await shows(ann, "1R6/7k/8/8/8/8/8/K6q w - - 0 61");

  await button(bob, "Undo").click();
  await button(ann, "Decline").click();
  await sees(bob, "Your undo was declined.");
  await button(ann, "Offer draw").click();
  await button(bob, "Accept").click();
  await sees(ann, "Drawn by agreement.");
  site.forgive(KILLED);

  site.write(
    "model.pgn",
    `[White "${MARKUP}"]\n[Event "<b>E</b>"]\n\n1. e4 { ${MARKUP} <b>x</b> } *`,
  );
  site.pirc("archive", "import", join(site.folder, "model.pgn"), "--source", "<b>S</b>");
  while ((await site.api(bob, "users/me")).model_games === 0) await bob.waitForTimeout(100);
  await bob.reload();
  await link(bob, "Model games").click();
  await bob.getByRole("link", { name: "<b>E</b>" }).click();
  await button(bob, "Next").click();
  await sees(bob, `${MARKUP} <b>x</b>`);
  await link(ann, "My games").click();
  await ann.getByRole("link", { name: MARKUP }).waitFor();
  for (const page of [ann, bob]) assert.equal(await page.locator("main :is(b, img)").count(), 0);
});

test("every page is accessible, wide in the light and narrow in the dark", async (t) => {
  const site = await Site.start(t);
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
  for (const [options, seconds] of [
    [{}, "0.16s"],
    [{ ...phone, reducedMotion: "reduce" }, "0s"],
  ]) {
    const page = await site.open("", options);
    const [{ id, members }] = (await site.api(page, "findings")).findings;
    const replay = `?replay=${members[0].game}&ply=${members[0].ply + 1}`;
    for (const address of [
      "",
      `?finding=${id}`,
      "?view=games",
      "?view=repertoire&moves=e4",
      replay,
      "?view=play",
    ]) {
      await page.goto(site.url + address);
      if (address === replay) await page.locator(".score").waitFor();
      await isAccessible(page);
    }
    await button(page, "Start the game").press("Enter");
    await type(page, "e4");
    await isAccessible(page);
    const glide = (man) => getComputedStyle(man).transitionDuration;
    assert.equal(await page.locator(".men image").first().evaluate(glide), seconds);
  }
});

test("the owner invites members, and deletes only the one who is named", async (t) => {
  const site = await Site.start(t, "--accounts");
  const stranger = await site.open("?view=account");
  await sees(stranger, "Ask this server's owner for an invitation.");
  assert.equal(await button(stranger, "Register").count(), 0);

  const owner = await site.open(site.owner_url);
  await register(owner, "Ann");
  for (const name of ["Bob", "Cy"]) {
    await owner.goto(`${site.url}?view=account`);
    await button(owner, "Invite someone").click();
    await register(await site.open(await owner.getByLabel("Send this link").inputValue()), name);
  }
  await owner.reload();
  await owner.getByLabel("Member").selectOption("Cy");
  const form = owner.locator("form").last();
  await form.getByLabel("Your present password").fill(PASSWORD);
  await form.getByLabel("New password").fill("another password");
  await button(form, "Change password").click();
  await sees(owner, "Cy's password is changed.");
  await isAccessible(owner);

  await form.getByLabel("Your present password").fill(PASSWORD);
  await button(form, "Delete account").click();
  await button(owner.getByRole("dialog", { name: "account of Cy" }), "Delete").click();
  await sees(owner, "Cy's account is deleted.");
  const { users } = await site.api(owner, "users");
  assert.deepEqual(
    users.map((it) => it.name),
    ["Ann", "Bob"],
  );
});
