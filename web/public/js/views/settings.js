// Where the games come from, and which of them are studied how hard.

import { get, send } from "../api.js";
import { action, button, choose, field, fill, form, h, select, toast } from "../dom.js";
import { Building, engineOffer } from "../parts/building.js";
import { SITES, accountForm, fileForm } from "../parts/sources.js";
import { href } from "../route.js";
import { capital, count, day } from "../words.js";

const EFFORTS = [
  ["quick", "Quick: a first look"],
  ["standard", "Standard"],
  ["thorough", "Thorough: it takes hours"],
];
const SPEEDS = ["all", "bullet", "blitz", "rapid", "classical", "daily", "blitz, rapid"];

/** @param {Building} building */
function accounts(building) {
  /** @param {Api.Linked} account */
  const item = ({ site, name, fetched }) => {
    const remove = async () => {
      if (!(await choose("Remove this account, with its downloaded games?", [["yes", "Remove"]])))
        return;
      await building.show(await send("DELETE", "project/accounts", { site, name }));
      if (building.project.games > 0) await building.start(false);
    };
    const when = fetched ? `fetched on ${day(fetched.slice(0, 10))}` : "not fetched yet";
    const text = h("span", {}, `${name ?? "An account"} on ${SITES[site]}, ${when}`);
    return h("li", { class: "heading" }, text, name && button("Remove", remove));
  };
  const { accounts, games } = building.project;
  return [
    h("p", {}, `pirc has ${count(games, "game")}.`),
    accounts.length > 0 && h("ul", { class: "plain stack" }, accounts.map(item)),
  ];
}

/** @param {Building} building */
function choices(building) {
  const { settings, repertoires } = building.project;
  /** @param {Record<string, string>} values */
  const save = async (values) => {
    const known = building.project.settings;
    const changed = Object.entries(values).filter(([key, value]) => value !== known[key]);
    await building.show(await send("PATCH", "project", Object.fromEntries(changed)));
    toast("Saved.");
    scrollTo(0, 0);
  };
  /** @type {(label: string, name: string, options: string[][]) => HTMLElement} */
  const choice = (label, name, options) =>
    field(label, select({ name }, options, settings[name] ?? ""));
  /** @type {(label: string, name: string) => HTMLElement} */
  const date = (label, name) =>
    field(label, h("input", { type: "date", name, value: settings[name] }));
  const speeds = [...new Set(["", ...SPEEDS, settings.speeds ?? ""])];
  return form(
    save,
    choice(
      "Repertoire",
      "repertoire",
      repertoires.map(([name, title]) => [name, title || name]),
    ),
    choice(
      "Speeds",
      "speeds",
      speeds.map((it) => [it, capital(it) || "As the repertoire has it"]),
    ),
    date("From", "since"),
    date("Until", "until"),
    choice("Effort", "effort", EFFORTS),
    h("button", { class: "primary" }, "Save and build"),
  );
}

/** @param {Visit} visit */
export async function settings(visit) {
  const listed = h("div");
  let shown = "";
  const list = () => {
    const now = JSON.stringify([building.project.accounts, building.project.games]);
    if (now !== shown) fill(listed, accounts(building));
    shown = now;
  };
  const building = new Building(await get("project", visit.signal), visit.signal, list);
  list();
  const isDemo = visit.me.about && !visit.me.about.name;
  const sources = !isDemo && [accountForm(building, "Add the account"), fileForm(building)];
  return h(
    "div",
    {},
    building.element,
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Games and settings"),
      action("Findings", href({ view: "findings" })),
    ),
    await engineOffer(visit, ["missing", "slow"]),
    h(
      "div",
      { class: "evidence" },
      h("section", {}, h("h2", {}, "Games"), h("div", { class: "stack" }, listed, sources)),
      h("section", {}, h("h2", {}, "What is studied"), choices(building)),
    ),
  );
}
