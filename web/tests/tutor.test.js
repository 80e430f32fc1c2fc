// The tutor in Chromium, and through the official MCP client.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { PIRC, Site, button, isAccessible, link, middle, resign, say, sees } from "./harness.js";

const LOOSE = "2r3k1/5ppp/8/8/6b1/4N3/5PPP/1R4K1 w - - 0 30";

test("a review, a lesson, a game and a sparring game, on a phone", async (t) => {
  const site = await Site.start(t);
  const page = await site.open("", { viewport: { width: 360, height: 740 } });
  const [finding] = (await site.api(page, "findings")).findings;
  await link(page, "Train").click();
  await isAccessible(page);
  await link(page, "Today's round").click();
  await sees(page, "A card: 1 of");
  const board = page.locator(".table .board");
  const moved = async (act) => {
    const answered = page.waitForResponse(/tutor\//);
    await act();
    await answered;
    await page.getByText("Thinking…").waitFor({ state: "detached" });
  };
  const show = () => moved(() => button(page, "Show the answer").click());
  while ((await board.getAttribute("data-fen")) !== finding.fen) await show();
  await moved(() => say(page, finding.habitual));
  await sees(page, "is the old mistake");
  await moved(() => say(page, finding.recommended));
  while (await button(page, "Show the answer").isVisible()) await show();
  await sees(page, "This card comes back in 4 hours.");
  await page.reload();
  await sees(page, "This card comes back in 4 hours.");
  await isAccessible(page);

  await button(page, "Stop").click();
  await link(page, "Rook, bishop and queen").click();
  await button(page, "Try it").click();
  for (const squares of ["a1 a6", "c1 h6", "d1 a4"]) {
    await button(page, "Hint").waitFor();
    await page.locator(".table .board").scrollIntoViewIfNeeded();
    for (const square of squares.split(" "))
      await page.mouse.click(...(await middle(page, square)));
    await button(page, "Next").click();
  }
  await sees(page, "3 of 3 right at the first try.");
  await isAccessible(page);

  await button(page, "Play").click();
  await say(page, "g4");
  await page.getByRole("button", { name: /^(Not sure|Take it back|Hint)$/ }).waitFor();
  await sees(page, /1\.g4 is/);
  await resign(page);
  await sees(page, "Black won by resignation.");
  await button(page, "Spar").click();
  await sees(page, "White plays 1.");
  await resign(page);
  await sees(page, "1 move came from your real opponents.");
  await button(page, "Stop").click();
  await sees(page, "1, 0 won");
});

test("an assistant calls every tool, rightly and wrongly, and the player can follow", async (t) => {
  const site = await Site.start(t);
  for (const file of "abcde") {
    site.write(`lines/${file}.tsv`, "eco\tname\tpgn\nB07\tPirc Defense\t1. e4 d6 2. d4 Nf6\n");
  }
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: PIRC, args: ["-C", site.folder, "mcp"] }),
  );
  t.after(() => client.close());
  const [called, refused] = [new Set(), new Set()];
  const call = async (name, given = {}) => {
    const result = await client.callTool({ name, arguments: given });
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    called.add(name);
    return result.structuredContent;
  };
  const refuse = async (name, given, cause) => {
    const result = await client.callTool({ name, arguments: given });
    assert.ok(result.isError && result.content[0].text.includes(cause), JSON.stringify(result));
    refused.add(name);
  };

  const { game_id } = await call("new_game", { target_elo: 800, player_color: "black" });
  await refuse("make_move", { game_id, move: "e5" }, "engine_move");
  assert.equal((await call("engine_move", { game_id })).turn, "black");
  assert.deepEqual((await call("get_legal_moves", { game_id, square: "g8" })).moves.sort(), [
    "Nf6",
    "Nh6",
  ]);
  assert.equal((await call("set_difficulty", { game_id, target_elo: 3500 })).target_elo, 3500);
  assert.equal((await call("set_position", { game_id, fen: LOOSE })).player_color, "white");
  assert.equal((await call("analyze_position", { game_id })).best_move, "Nxg4");
  const candidate = await call("evaluate_move", { game_id, move: "Rb8" });
  assert.deepEqual(
    [candidate.was_played, candidate.response, candidate.card_id],
    [false, "intervene", null],
  );
  await call("make_move", { game_id, move: "b1b8" });
  const { was_played, card_id } = await call("evaluate_move", { game_id, move: "Rb8" });
  assert.ok(was_played && card_id);
  assert.match((await call("explain_move", { game_id, move: "Rb8" })).summary[0], /Rxb8/);
  assert.equal((await call("undo_move", { game_id })).fen, LOOSE);

  const follower = spawn(PIRC, ["-C", site.folder, "play", "--follow"]);
  t.after(() => follower.kill());
  let shown = "";
  follower.stdout.on("data", (text) => (shown += text));
  await once(follower.stdout, "data");
  const closed = once(follower, "close");
  await call("make_move", { game_id, move: "resign" });
  await closed;
  assert.match(shown, /White to move[^]*Black won by resignation/);
  assert.equal((await call("get_board", { game_id })).report.mistakes[0].played, "30.Rb8");
  assert.match((await call("get_game_pgn", { game_id })).pgn, /\[Result "0-1"\]/);
  assert.equal((await call("create_srs_cards_from_game", { game_id })).cards[0].card_id, card_id);

  assert.equal((await call("srs_review", { card_id, move: "ng4" })).interval_hours, 24);
  assert.equal((await call("srs_review", { card_id, grade: 2 })).interval_hours, 4);
  const mate = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
  assert.equal((await call("srs_add_card", { fen: mate, move: "h3" })).best_move, "Rd8#");
  const { findings } = await call("list_findings");
  assert.ok((await call("review_game")).summary);
  assert.equal((await call("srs_due")).due, findings.length);
  assert.equal((await call("get_finding", { id: findings[0].id })).fen, findings[0].fen);
  assert.match((await call("why", { artefact: findings[0].id })).why[0].text, /printed/);
  assert.equal((await call("draft_page", { id: findings[0].id })).page.fen, findings[0].fen);
  assert.ok((await call("write_page", { id: findings[0].id, title: "Look first" })).written);
  assert.equal((await call("build")).pages[0].title, "Look first");
  await refuse("train", { say: "e4" }, "no sitting");
  assert.match((await call("train", { start: "round" })).title, /^A card/);
  assert.equal((await call("train", { say: "hint" })).board.keys.length, 1);
  assert.deepEqual((await call("get_puzzle", { theme: "skewer" })).themes, ["skewer"]);
  await call("save_session", { notes: "Forks.", lesson: "forks" });
  const { games, lessons, log } = await call("get_progress");
  assert.deepEqual([games, lessons, log[0].text], [1, 1, "With an assistant: Forks."]);

  assert.equal(
    (await call("identify_opening", { moves: "1. e4 d6" })).opening.name,
    "Pirc Defense",
  );
  assert.equal((await call("identify_opening", { moves: "e4 d6 Ba6 h5" })).opening, null);
  await refuse("search_openings", { query: "pirc" }, "fetch --openings");
  site.pirc("fetch", "--openings", join(site.folder, "lines"));
  assert.equal((await call("search_openings", { query: "pirc" })).openings[0].eco, "B07");
  assert.equal((await call("get_opening_details", { query: "B07" })).name, "Pirc Defense");
  assert.deepEqual((await call("opening_quiz")).solution, ["Nf6"]);
  assert.ok(
    (await call("suggest_opening", { rating: 700, color: "white" })).suggestions.length > 2,
  );

  for (const [name, given, cause] of [
    ["new_game", { target_elo: 50 }, "100 to 3500"],
    ["new_game", { player_color: "green" }, "white"],
    ["get_board", { game_id: "../cards" }, "no game"],
    ["make_move", { game_id, move: "h3" }, "over"],
    ["engine_move", { game_id }, "over"],
    ["evaluate_move", { game_id, move: "Qh9" }, "not a move"],
    ["set_position", { fen: "8/8/8/8/8/8/8/8 w - -" }, "not a position"],
    ["analyze_position", {}, "either"],
    ["srs_review", { card_id, grade: 6 }, "0 to 5"],
    ["srs_review", { card_id: "x", grade: 3 }, "no card"],
    ["srs_add_card", { fen: mate, best_move: "h3" }, "clearly better"],
    ["get_puzzle", { theme: "frok" }, "fork"],
    ["get_finding", { id: 7 }, "arguments"],
  ]) {
    await refuse(name, given, cause);
  }
  const { tools } = await client.listTools();
  for (const { name, inputSchema } of tools) assert.ok(inputSchema.properties, name);
  const names = tools.map((tool) => tool.name);
  for (const name of names) await refuse(name, { nonsense: 1 }, "nonsense");
  assert.deepEqual([[...called].sort(), refused.size], [names.sort(), 32]);
  await assert.rejects(client.callTool({ name: "nothing", arguments: {} }));

  for (const { uri } of (await client.listResources()).resources) {
    assert.match((await client.readResource({ uri })).contents[0].text, /^# /);
  }
  await assert.rejects(client.readResource({ uri: "pirc://lessons/nothing" }));
  for (const prompt of (await client.listPrompts()).prompts) {
    const [{ content }] = (await client.getPrompt({ name: prompt.name })).messages;
    for (const [, name] of content.text.matchAll(/`([a-z]+_[a-z_]+)`/g)) {
      assert.ok([...names, "players_own"].includes(name) || name in candidate, name);
    }
  }
});
