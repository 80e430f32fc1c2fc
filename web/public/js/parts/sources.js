// The two ways to add games: an account on a site, and files.

import { ApiError, send, upload } from "../api.js";
import { field, fill, form, h, toast } from "../dom.js";
import { count, sentence } from "../words.js";

/** @typedef {import("./building.js").Building} Building */

/** @type {Record<Api.Site, string>} */
export const SITES = { chesscom: "chess.com", lichess: "Lichess" };

/**
 * @param {Building} building
 * @param {string} label Of its button.
 */
export function accountForm(building, label) {
  /** @param {Record<string, string>} account */
  const link = async (account) => {
    const { accounts, download_trouble, build } = building.project;
    // A name that the site did not know gives way to its correction.
    const failed = download_trouble && !build ? accounts.filter((it) => !it.fetched) : [];
    for (const { site, name } of failed.filter(() => building.project.games === 0)) {
      await send("DELETE", "project/accounts", { site, name });
    }
    await building.show(await send("POST", "project/accounts", account));
  };
  const sites = Object.entries(SITES).map(([value, text], nth) =>
    h("label", {}, h("input", { type: "radio", name: "site", value, checked: nth === 0 }), text),
  );
  const name = { name: "name", required: true, autocapitalize: "none", spellcheck: "false" };
  return form(
    link,
    h("fieldset", { class: "radios" }, h("legend", {}, "Where you play"), h("div", {}, sites)),
    field("Your user name there", h("input", name)),
    h("button", { class: "primary" }, label),
  );
}

/** @param {Building} building */
export function fileForm(building) {
  const player = h("input", { name: "player", required: true });
  const failures = h("div", { role: "alert" });
  /** @type {File[]} */
  let unnamed = [];

  /** @param {File[]} files */
  const add = async (files) => {
    const most = building.project.most_upload_bytes;
    const refusals = [];
    let games = 0;
    unnamed = [];
    fill(failures, h("p", { class: "quiet" }, "Reading…"));
    for (const file of files) {
      try {
        if (file.size > most) throw new Error(`a file may have at most ${most >> 20} MB; zip it`);
        games += (await upload(file, player.value)).games;
      } catch (error) {
        if (error instanceof ApiError && error.field === "player") unnamed.push(file);
        refusals.push(`${file.name}: ${sentence(/** @type {Error} */ (error))}`);
      }
    }
    fill(
      failures,
      refusals.map((text) => h("p", { class: "failure" }, text)),
    );
    naming.hidden = unnamed.length === 0;
    picker.value = "";
    if (games === 0) return;
    toast(`Added ${count(games, "game")}.`);
    await building.start(false);
  };

  /** @type {HTMLInputElement} */
  const picker = h("input", {
    type: "file",
    multiple: true,
    change: () => add([...(picker.files ?? [])]),
  });
  /** @type {HTMLFormElement} */
  const naming = form(
    () => add(unnamed),
    field("Your name in the file", player),
    h("button", {}, "Add"),
  );
  naming.hidden = true;
  /** @param {DragEvent} event */
  const drop = (event) => {
    event.preventDefault();
    return add([...(event.dataTransfer?.files ?? [])]);
  };
  const zone = h(
    "label",
    { class: "drop", drop, dragover: (event) => event.preventDefault() },
    h("strong", {}, "Drop game files here, or choose them"),
    h("span", { class: "quiet" }, "PGN, or an export from either site. They may be zipped."),
    picker,
  );
  return h("div", {}, zone, failures, naming);
}
