// A new player and a coach, with no terminal.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SIZES, Site, button, link, looks, mock, say, sees } from "./harness.js";
import { GAMES, PLAYER } from "./sites.js";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const idle = (page) => page.locator("progress").waitFor({ state: "detached", timeout: 300_000 });

test("a name leads to a brochure, an edit, new games and training on a phone", async (t) => {
  mock.months = { "2025/01": GAMES.slice(0, 40) };
  const site = await Site.startEmpty(t);
  let page = await site.open("", { viewport: SIZES.desktop });
  await looks(page, "start");
  const name = page.getByLabel("Your user name there");
  for (const [typed, told] of [
    ["two words", "cannot be the name"],
    ["Zoe_7", "has no account"],
  ]) {
    await name.fill(typed);
    await page.keyboard.press("Enter");
    await sees(page, told);
    await looks(page, `start-${typed}`);
  }
  await name.fill(PLAYER);
  await button(page, "Make my brochure").click();
  await sees(page, /Screening your moves/);
  await looks(page, "building");
  await page.close();

  page = await site.open("", { viewport: SIZES.desktop, colorScheme: "dark" });
  await link(page, "Edit the pages").click({ timeout: 300_000 });
  const { findings } = await site.api(page, "findings");
  await page.getByRole("combobox").selectOption(findings[0].id);
  await page.getByLabel("The better move").fill(findings[0].habitual);
  await page.locator('[name="recommended"][aria-invalid]').waitFor();
  await looks(page, "editor-failed", true);
  await page.getByLabel("The better move").fill(findings[0].recommended);
  const preview = await page.locator(".preview").getAttribute("src");
  await page.getByLabel("Title").fill("Never again");
  await button(page, "Back to pirc's words").waitFor();
  assert.notEqual(await page.locator(".preview").getAttribute("src"), preview);
  await looks(page, "editor");
  await button(page, "Later").click();
  await page
    .locator('option:nth-child(n + 2):checked:text("Never again")')
    .waitFor({ state: "attached" });
  await link(page, "Findings").last().click();
  await sees(page, "2. Never again");

  mock.months["2025/02"] = GAMES.slice(40, 45);
  await button(page, "Fetch new games").click();
  await sees(page, "5 new games taken in.");
  await looks(page, "news");
  await link(page, "Games and settings").click();
  await page.getByLabel("From", { exact: true }).fill("2031-01-01");
  await page.getByLabel("Until").fill("2030-01-01");
  await button(page, "Save and build").click();
  await page.locator('[name="until"][aria-invalid]').waitFor();
  await page.getByLabel("Lichess").check();
  await page.getByLabel("Your user name there").fill(PLAYER);
  await button(page, "Add the account").click();
  await sees(page, /on Lichess, fetched on/);
  await idle(page);
  await looks(page, "settings");
  assert.match(readFileSync(join(site.folder, "pirc.toml"), "utf8"), /^# This project's settings/);

  const phone = await site.open("?view=train", { viewport: SIZES.phone, hasTouch: true });
  await link(phone, "Today's round").tap();
  await button(phone, "Show the answer").tap();
  await looks(phone, "phone-round");
  for (const view of ["findings", "editor", "settings"]) {
    await phone.goto(`${site.url}?view=${view}`);
    await looks(phone, `phone-new-${view}`);
  }
  site.forgive(/status of 400/);
});

test("the demo has pages of its own, and a file asks for a name only if it must", async (t) => {
  const site = await Site.startEmpty(t);
  const page = await site.open("", { viewport: SIZES.phone });
  await looks(page, "phone-start");
  await button(page, "Try the demo").click();
  await sees(page, /from 120 games/);
  await button(page, "Stop").click();
  await looks(page, "phone-demo");
  await link(page, "Use your own").click();
  await page
    .locator('[type="file"]')
    .setInputFiles([file("notes.txt", "Milk"), file("one.pgn", GAMES[0])]);
  await sees(page, /one.pgn: .*which of the players/);
  await looks(page, "phone-files", true);
  await page.getByLabel("Your name in the file").fill(PLAYER);
  await button(page, "Add").click();
  await sees(page, "Added 1 game.");
  site.forgive(/status of 400/);
});

test("a pupil joins on a phone, and does what the coach assigns", async (t) => {
  const site = await Site.start(t, "--accounts");
  const register = async (page, name) => {
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Password").fill("correct horse");
    await button(page, "Register").click();
  };
  const coach = await site.open(site.owner_url, { viewport: SIZES.desktop });
  await register(coach, "Coach");
  await link(coach, "Pupils").click();
  await sees(coach, "no pupils yet");
  const pupils = [];
  for (const name of ["Ann <b>", "Bob"]) {
    await coach.reload();
    await button(coach, "Invite a pupil").click();
    const page = await site.open(await coach.getByLabel("Send this link").inputValue(), {
      viewport: SIZES.phone,
    });
    await register(page, name);
    await sees(page, "Your coach sees these games");
    await page.request.patch(`${site.url}api/v1/project`, { data: { repertoire: "pirc-kid" } });
    await page.locator('[type="file"]').setInputFiles(file("mine.pgn", GAMES.join("")));
    await link(page, "Open the PDF").waitFor();
    pupils.push(page);
  }

  await coach.reload();
  await link(coach, "Print 2 brochures").waitFor();
  await button(coach, "Assign…").first().click();
  await coach.getByLabel("A note").fill("Look twice.");
  await button(coach, "Assign").click();
  await sees(coach, "Assigned to 2 pupils.");

  const [ann] = pupils;
  await link(ann, "Train").click();
  await sees(ann, "Look twice.");
  await looks(ann, "phone-assigned");
  await ann.getByRole("link", { name: /^From your coach/ }).click();
  await say(ann, (await site.api(ann, "findings")).findings.find(await isShown(ann)).recommended);
  await sees(coach, "Done: 1 of 1 right");
  await looks(coach, "roster", true);
  await coach.setViewportSize(SIZES.phone);
  await coach.emulateMedia({ colorScheme: "dark" });
  await looks(coach, "phone-roster", true);
  await link(coach, "Ann <b>").click();
  await coach.getByText("These are the pages of Ann <b>.").waitFor();
  await coach.locator('main a[href*="finding="]').first().click();
  await coach.locator(".table .board").waitFor();
  await looks(coach, "phone-pupils-page");
  await link(ann, "Account").click();
  const [download] = await Promise.all([
    ann.waitForEvent("download"),
    link(ann, "Download my data").click(),
  ]);
  assert.equal(download.suggestedFilename(), "my-chess.zip");
});

/** A test for the finding whose diagram is on the board. */
async function isShown(page) {
  const fen = await page.locator(".table .board").getAttribute("data-fen");
  return (finding) => finding.fen === fen;
}
