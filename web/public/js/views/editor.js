// Rewords, pins, drops and orders the pages, beside the page as it is printed.

import { ApiError, address, get, send } from "../api.js";
import { action, button, field, fill, h, notice, refill, select } from "../dom.js";
import { Building } from "../parts/building.js";
import { amend, href } from "../route.js";
import { sentence } from "../words.js";

/** @type {Record<string, string>} In the order in which they are shown. */
const LABELS = {
  title: "Title",
  rule: "Its line on the cover",
  idea: "The idea",
  pattern: "The pattern",
  lesson: "The lesson",
  "drill.question": "The exercise's question",
  recommended: "The better move",
  "line.moves": "Its line",
};
/** So long after the last key, the text is checked and printed. */
const PAUSE_MS = 900;

/** @param {Api.FailedCheck} failure Without the names of its field and its page, which the place shows. */
const atField = ({ message, hint }) =>
  sentence({ message: message.replace(/^`\S+` of \S+: /, ""), hint });

/** @param {Visit} visit */
export async function editor({ query, signal }) {
  const [{ pages }, project] = await Promise.all([get("pages", signal), get("project", signal)]);
  const back = action("Findings", href({ view: "findings" }));
  const heading = h("div", { class: "heading" }, h("h1", {}, "Edit the pages"), back);
  if (pages.length === 0) return h("div", {}, heading, notice("There is no page to edit yet."));
  const view = new Editor(pages, query.get("page"), project, signal);
  return h("div", {}, heading, view.element);
}

class Editor {
  chooser = h("div");
  tools = h("div", { class: "row" });
  fields = h("div");
  status = h("p", { class: "quiet", role: "status" });
  preview = h("img", { class: "preview", alt: "The page as it is printed" });
  /** @type {Map<string, Record<string, string>>} What is typed and not yet kept, by page and field. */
  typed = new Map();
  /** @type {Map<string, {control: HTMLTextAreaElement, below: HTMLElement}>} */
  controls = new Map();
  /** @type {Api.FailedCheck[]} */
  failures = [];
  saving = Promise.resolve();
  timer = 0;

  /**
   * @param {Api.Sheet[]} pages
   * @param {string | null} id
   * @param {Api.ProjectState} project
   * @param {AbortSignal} signal
   */
  constructor(pages, id, project, signal) {
    this.pages = pages;
    this.id = id ?? "";
    this.isStale = Boolean(project.build);
    this.building = new Building(project, signal, async ({ build }) => {
      const hasEnded = this.isStale && !build;
      this.isStale = Boolean(build);
      if (!hasEnded) return;
      this.take(await get("pages", signal));
      await this.save();
    });
    signal.addEventListener("abort", () => this.save());
    const side = h("div", {}, this.chooser, this.tools, this.status, this.fields);
    const printed = h("div", {}, this.building.element, this.preview);
    this.element = h("div", { class: "editor" }, side, printed);
    this.open(this.id);
  }

  get page() {
    return this.pages.find((it) => it.id === this.id) ?? this.pages[0];
  }

  /** @param {string} id */
  open(id) {
    this.id = id;
    this.id = this.page.id;
    this.failures = [];
    this.controls.clear();
    const own = new Set(this.page.fields.map((it) => it.name));
    const parts = Object.entries(LABELS)
      .filter(([name]) => own.has(name))
      .map(([name, label]) => {
        /** @type {HTMLTextAreaElement} */
        const control = h("textarea", { name, input: () => this.type(name, control.value) });
        const below = h("div", { class: "below" });
        this.controls.set(name, { control, below });
        return h("div", {}, field(label, control), below);
      });
    fill(this.fields, parts);
    this.draw();
    this.print();
  }

  /** @param {Api.Sheets} sheets */
  take({ pages, failures }) {
    const before = this.page;
    this.pages = pages;
    if (this.page.id !== before.id || this.page.fields.length !== this.controls.size)
      this.open(this.id);
    this.failures = failures;
    this.draw();
    this.print();
  }

  print() {
    this.preview.hidden = this.page.keeping === "dropped" || this.page.fields.length === 0;
    if (this.preview.hidden || this.isStale) return;
    const path = `pages/${encodeURIComponent(this.id)}/picture.png?at=${Date.now()}`;
    this.preview.src = address(path);
  }

  draw() {
    const { page } = this;
    const options = this.pages.map((it) => [
      it.id,
      (it.keeping === "dropped" ? "Dropped: " : "") + it.title,
    ]);
    /** @param {Event} event */
    const change = ({ target }) => {
      this.save();
      this.open(/** @type {HTMLSelectElement} */ (target).value);
      amend({ page: this.id });
    };
    if (!this.chooser.contains(document.activeElement) || this.isStale) {
      fill(this.chooser, field("Page", select({ change }, options, this.id)));
    }
    refill(this.tools, ...this.buttons());
    for (const { name, text, limit, is_own } of page.fields) {
      const { control, below } = this.controls.get(name) ?? {};
      if (!control || !below) continue;
      const typed = this.typed.get(this.id)?.[name];
      if (typed === undefined && control !== document.activeElement) control.value = text;
      else if (typed && control.value !== typed) control.value = typed;
      control.rows = Math.ceil((limit ?? 40) / 65) + (limit && limit < 100 ? 1 : 0);
      const failure = this.failures.find((it) => it.field === name);
      control.ariaInvalid = failure ? "true" : null;
      const reset = () => this.type(name, "", 0);
      fill(
        below,
        failure && h("p", { class: "failure", role: "alert" }, atField(failure)),
        is_own && button("Back to pirc's words", reset, { class: "link" }),
      );
    }
    const general = this.failures.find((it) => !this.controls.has(it.field));
    const kept = "What you type is checked and printed as you go.";
    const state = this.failures.length > 0 ? "Not saved: the page stays as it was." : kept;
    fill(this.status, general ? sentence(general) : page.fields.length > 0 && state);
  }

  buttons() {
    const { id, keeping, fields, is_weakness } = this.page;
    /** @type {(text: string, keeping: Api.Keeping) => HTMLElement} */
    const keep = (text, keeping) =>
      button(text, () => this.arrange(`pages/${encodeURIComponent(id)}/keeping`, { keeping }));
    if (keeping === "dropped") return [keep("Bring it back", "by_score")];
    const alike = this.pages.filter(
      (it) => it.is_weakness === is_weakness && it.keeping !== "dropped",
    );
    const at = alike.findIndex((it) => it.id === id);
    /** @type {(text: string, to: number) => HTMLElement} */
    const move = (text, to) => {
      const order = alike.map((it) => it.id).filter((it) => it !== id);
      order.splice(to, 0, id);
      return button(text, () => this.arrange("pages", { order }), {
        disabled: !alike[to] || this.isStale,
      });
    };
    const isReworded = fields.some((it) => it.is_own);
    return [
      move("Earlier", at - 1),
      move("Later", at + 1),
      keeping === "by_score" ? keep("Pin", "pinned") : !isReworded && keep("Unpin", "by_score"),
      keep("Drop", "dropped"),
      keeping === "pinned" && h("span", { class: "badge" }, "Pinned: new games will not oust it"),
    ];
  }

  /**
   * @param {string} path
   * @param {object} change
   */
  async arrange(path, change) {
    await this.save();
    const sheets = await send("PUT", path, change);
    this.isStale = true;
    this.take(sheets);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  type(name, text, pause = PAUSE_MS) {
    this.typed.set(this.id, { ...this.typed.get(this.id), [name]: text.replaceAll("\n", " ") });
    fill(this.status, "Checking…");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), pause);
  }

  /** One request after another, so that the last words typed are the last to be kept. */
  save() {
    clearTimeout(this.timer);
    this.saving = this.saving.then(async () => {
      for (const [id, fields] of [...this.typed]) await this.write(id, fields);
    });
    return this.saving;
  }

  /**
   * @param {string} id
   * @param {Record<string, string>} fields
   */
  async write(id, fields) {
    try {
      /** @type {Api.Sheets} */
      const sheets = await send("PATCH", `pages/${encodeURIComponent(id)}`, fields);
      if (sheets.failures.length === 0 && this.typed.get(id) === fields) this.typed.delete(id);
      this.take(id === this.id ? sheets : { ...sheets, failures: this.failures });
    } catch (error) {
      const isBusy = error instanceof ApiError && error.code === "busy";
      this.isStale ||= isBusy;
      const waits = "Your words will be checked once the build has finished. Keep this page open.";
      fill(this.status, isBusy ? waits : `Not saved. ${sentence(/** @type {Error} */ (error))}`);
    }
  }
}
