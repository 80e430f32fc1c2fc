// The "Why?" button, and its answer: a few sentences, and the candidates side by side.

import { send } from "../api.js";
import { button, fill, h } from "../dom.js";
import { capital, sentence } from "../words.js";

/** @type {Record<string, string>} */
const TERMS = {
  forcing: "Forcing play",
  king_safety: "King safety",
  coordination: "Coordination",
  tempo: "Tempo",
  material: "Material",
};

/** @param {number} value */
const signed = (value) => (value >= 0.005 ? "+" : "") + value.toFixed(2).replace("-0.00", "0.00");

export class Why {
  /** @type {Question | undefined} */
  question;
  button = button("Why?", () => this.ask());
  answer = h("div", { role: "status" });
  element = h("div", { class: "explanation" }, this.button, this.answer);

  /** @param {() => Promise<void>} [answered] An answer may have deepened a verdict that is shown elsewhere. */
  constructor(answered) {
    this.answered = answered;
  }

  /**
   * An answer stays until the question is another.
   * @param {Question} question
   * @param {string} subject The move that it is about.
   */
  offer(question, subject) {
    if (JSON.stringify(question) === JSON.stringify(this.question)) return;
    this.question = question;
    this.button.hidden = false;
    fill(this.button, "Why? ", h("span", { class: "quiet" }, subject));
    fill(this.answer);
  }

  async ask() {
    const { question } = this;
    this.button.hidden = true;
    fill(this.answer, h("p", { class: "quiet" }, "Weighing the moves…"));
    const shown = await send("POST", "explain", question).then(explained, (error) => {
      this.button.hidden = false;
      return [h("p", { class: "failure" }, sentence(error))];
    });
    await this.answered?.();
    if (question === this.question) fill(this.answer, shown);
  }
}

/** @param {Api.Explanation} explanation */
function explained(explanation) {
  const { summary, disagreements, opening, shifts, candidates } = explanation;
  const shown = candidates.filter((it) => it.shown);
  const raised = shifts.map((it) => `${TERMS[it.term]} weighs ${it.by} more, as ${it.because}.`);
  const working = h(
    "details",
    {},
    h("summary", {}, "The working"),
    table(explanation, shown),
    h("p", { class: "quiet" }, [opening?.text, ...raised, ...disagreements].join(" ").trim()),
    shown.map(candidate),
  );
  return [...summary.map((text) => h("p", {}, text)), working];
}

/**
 * @param {Api.Explanation} explanation
 * @param {Api.Candidate[]} shown
 */
function table({ turn, weights }, shown) {
  /** @type {(label: string, cell: (it: Api.Candidate) => string) => HTMLElement} */
  const row = (label, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      shown.map((it) => h("td", {}, cell(it))),
    );
  const moves = shown.map((it) =>
    h("th", { scope: "col", class: it.as_good ? "sound" : "failure" }, it.san),
  );
  const terms = /** @type {[Api.Term, number][]} */ (Object.entries(weights)).filter(
    ([, weight]) => weight > 0,
  );
  const rows = [
    h("tr", {}, h("td"), moves),
    row("Engine, for White", (it) => it.score_text),
    row(`Rubric, for ${capital(turn)}`, (it) => (it.out ? "out" : signed(it.sigma))),
    ...terms.map(([term, weight]) =>
      row(`${TERMS[term]} ×${weight}`, (it) => signed(it.terms[term]?.value ?? 0)),
    ),
  ];
  const region = { class: "sideways", tabindex: 0, role: "group", "aria-label": "Candidates" };
  return h("div", region, h("table", {}, rows));
}

/** @param {Api.Candidate} it */
function candidate({ line_text, text, terms }) {
  const all = Object.values(terms).flatMap((term) => term.facts);
  const facts = new Set(all.map((fact) => `${signed(fact.points)} ${fact.text}`));
  const list = [...facts].map((fact) => h("li", {}, fact));
  return h("details", {}, h("summary", {}, line_text), h("p", {}, text), h("ul", {}, list));
}
