// The tutor's front page: what is next, the plan, the lessons, the puzzles and the references.

import { get } from "../api.js";
import { h } from "../dom.js";
import { current, standing } from "../parts/assigning.js";
import { href } from "../route.js";
import { capital, day } from "../words.js";

/** @type {Record<string, string>} */
const SUGGESTIONS = {
  spar: "Meet it in sparring",
  lesson: "Take that lesson",
  puzzle: "Solve such puzzles",
};

/**
 * @param {string} text
 * @param {string} tutor
 * @param {string} [topic]
 */
const start = (text, tutor, topic) =>
  h("a", { class: "button", href: href({ tutor, topic }) }, text);

/** @param {Visit} visit */
export async function train({ signal }) {
  /** @type {Api.Training} */
  const training = await get("tutor", signal);
  const { next, figures, progress, lessons, references, themes, has_findings, drills } = training;
  const first = h("a", { class: "button primary", href: href({ tutor: "next" }) }, next);
  const others = [start("Play with comments", "play"), has_findings && start("Spar", "spar")];
  const puzzles = [
    start("Any", "puzzle"),
    has_findings && start("From my games", "puzzle", "own"),
    ...themes.map((it) => start(capital(it.replace(/[A-Z]/g, " $&").toLowerCase()), "puzzle", it)),
    start("Opening quiz", "quiz"),
  ];
  /** @type {(title: string, ...children: (HTMLElement | HTMLElement[])[]) => HTMLElement} */
  const section = (title, ...children) => h("section", {}, h("h2", {}, title), ...children);
  const plan = Object.entries(progress.plan).map(([side, text]) => [capital(side), text]);
  const { suggestion } = progress;
  const advised =
    suggestion && start(SUGGESTIONS[suggestion.start], suggestion.start, suggestion.topic);
  const own = drills.map(([topic, title]) => start(title, "drill", topic));
  const set = current(training.assignments).map((it) => {
    const link = h("a", { href: href({ tutor: "assignment", topic: it.id }) }, it.title);
    return h("li", {}, link, " ", standing(it), h("p", { class: "quiet" }, it.note));
  });
  const log = progress.log.map(({ date, text }) => [day(date), text]);
  return h(
    "div",
    { class: "training" },
    h("h1", {}, "Train"),
    h("div", { class: "row" }, first, others),
    h(
      "div",
      { class: "evidence" },
      h(
        "div",
        {},
        set.length > 0 && section("From your coach", h("ul", { class: "plain stack" }, set)),
        own.length > 0 && section("Drills from your games", h("div", { class: "row" }, own)),
        section("Your plan", pairs(plan), h("div", { class: "row" }, advised)),
        section("Where you stand", pairs(figures)),
        section("Puzzles", h("div", { class: "row" }, puzzles)),
        log.length > 0 && section("Lately", pairs(log)),
      ),
      h(
        "div",
        {},
        section("Lessons", stages(lessons)),
        section("To read", references.map(reference)),
      ),
    ),
  );
}

/** @param {string[][]} rows Each a label and its text. */
const pairs = (rows) =>
  h(
    "dl",
    {},
    rows.flatMap(([label, text]) => [h("dt", {}, label), h("dd", {}, text)]),
  );

/** @param {Api.Training["lessons"]} lessons */
function stages(lessons) {
  /** @param {Api.Training["lessons"][0]} lesson */
  const item = ({ id, title, done }) =>
    h("li", {}, h("a", { href: href({ tutor: "lesson", topic: id }) }, title), done && " ✓ done");
  return [...new Set(lessons.map((it) => it.up_to))].flatMap((rating) => [
    h("h3", {}, `Up to ${rating}`),
    h("ol", {}, lessons.filter((it) => it.up_to === rating).map(item)),
  ]);
}

/** @param {Api.Training["references"][0]} text It has only headings, paragraphs and lists. */
function reference({ markdown }) {
  const [title, ...blocks] = markdown.replaceAll("`", "").trim().split("\n\n");
  const shown = blocks.map((block) => {
    if (block.startsWith("#")) return h("h3", {}, block.replace(/^#+ /, ""));
    const items = block.split("\n").map((item) => h("li", {}, item.slice(2)));
    return block.startsWith("- ") ? h("ul", {}, items) : h("p", {}, block);
  });
  return h("details", {}, h("summary", {}, title.replace("# ", "")), shown);
}
