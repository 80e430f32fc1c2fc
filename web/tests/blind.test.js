// Blind chess in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { Site, button, isAccessible, link, middle, resign, say, sees, shows } from "./harness.js";

const REFUSED = /status of 422/;

test("a game against the tracker, and then what it believed", async (t) => {
  const site = await Site.start(t);
  const page = await site.open("", { viewport: { width: 360, height: 740 } });
  await link(page, "Blind").click();
  await page.getByLabel("The computer's player").selectOption("tracker");
  await isAccessible(page);
  await button(page, "Play the computer").click();
  await shows(page, "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w");
  await say(page, "exd3");
  await sees(page, /cannot be played\. Try another/);
  site.forgive(REFUSED);
  await page.locator(".table .board").scrollIntoViewIfNeeded();
  for (const square of ["g1", "f3"]) await page.mouse.click(...(await middle(page, square)));
  await sees(page, "Black moved. Your move.");
  await page.reload();
  await shows(page, "8/8/8/8/8/5N2/PPPPPPPP/RNBQKB1R w");
  await isAccessible(page);

  await resign(page);
  await sees(page, "Where it believed your men to be, before its move 1");
  await isAccessible(page);
  await link(page, "Replay").click();
  await page.locator('.moves [data-ply="2"]').waitFor();
  await sees(page, "Blind chess");
  await link(page, "This blind game’s announcements").click();
  await sees(page, "Your try e2d3 cannot be played.");
});

test("a host keeps their seat behind their own invitation, and the field its focus", async (t) => {
  const site = await Site.start(t);
  const page = await site.open("?view=blind");
  await button(page, "Play a friend").click();
  await page.goto(await page.getByLabel("Send this link").inputValue());
  await sees(page, "This is your own invitation.");
  await shows(page, "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w");

  await page.goto(`${site.url}?view=blind`);
  await button(page, "Play the computer").click();
  await say(page, "e4");
  await sees(page, "Black moved. Your move.");
  assert.equal(await page.locator(":focus").getAttribute("name"), "move");
});

test("a game between two browsers", async (t) => {
  const site = await Site.start(t, "--accounts");
  const ann = await site.open("?view=blind");
  await ann.getByLabel("Your name").fill("<b>Ann</b>");
  await button(ann, "Play a friend").click();
  const bob = await site.open(await ann.getByLabel("Send this link").inputValue());
  await shows(bob, "8/8/8/8/8/8/8/8 w");
  await bob.getByLabel("Your name").fill("Bob");
  await button(bob, "Join as Black").click();
  await Promise.all([ann, bob].map((page) => sees(page, "<b>Ann</b> – Bob")));
  for (const [ply, move] of ["e4", "f6", "d4", "g5"].entries()) {
    await sees([ann, bob][ply % 2], "Your move.");
    await say([ann, bob][ply % 2], move);
    await sees([ann, bob][ply % 2], "to move.");
  }
  await shows(ann, "8/8/8/8/3PP3/8/PPP2PPP/RNBQKBNR w");
  await shows(bob, "rnbqkbnr/ppppp2p/5p2/6p1/8/8/8/8 w");
  await say(ann, "Qh5");
  for (const page of [ann, bob]) {
    await sees(page, "White won by checkmate.");
    await shows(page, "rnbqkbnr/ppppp2p/5p2/6pQ/3PP3/8/PPP2PPP/RNB1KBNR b KQkq - 1 3");
  }
});

test("a model's badge, its failover, and its reasoning afterwards", async (t) => {
  let release;
  const ready = new Promise((resolve) => (release = resolve));
  const model = createServer(async (request, response) => {
    const isChat = request.method === "POST";
    if (isChat) await ready;
    const content = '{"reasoning": "<i>Centre</i> first.", "move": "e2e4"}';
    response.statusCode = isChat && request.url.startsWith("/big") ? 500 : 200;
    response.end(JSON.stringify({ models: [{ name: "tiny" }], message: { content } }));
  });
  await once(model.listen(0, "127.0.0.1").unref(), "listening");
  const site = await Site.start(t);
  const endpoint = (label) =>
    `[[endpoints]]\nlabel = "${label}"\nurl = "http://127.0.0.1:${model.address().port}/${label}"\n`;
  site.write("models.toml", `model = "tiny"\n${endpoint("big")}${endpoint("small")}`);
  const page = await site.open("?view=blind");
  await page.getByLabel("The computer's player").selectOption("recon");
  await page.getByLabel("Your colour").selectOption("black");
  await button(page, "Play the computer").click();
  await sees(page, "tiny · big");
  await sees(page, "Recon is starting up…");
  release();
  await sees(page, "White moved. Your move.");
  await sees(page, "tiny · small");
  await sees(page, 'so "small" has taken over.');
  assert.doesNotMatch(await page.content(), /Centre/);
  await resign(page);
  await page.getByText("Its reasoning").click();
  await sees(page, "<i>Centre</i> first.");
});
