// A weakness's rate by month, each with its likely range.

import { h, svg } from "../dom.js";
import { count, inHundred } from "../words.js";

const [WIDTH, HEIGHT, LEFT, TOP, BELOW] = [340, 130, 30, 8, 30];
const SHOWN = 12;

/** @type {Record<Api.Change, string>} */
export const CHANGES = {
  improving: "Improving",
  worsening: "Getting worse",
  "no-clear-change": "No clear change",
  "too-few": "Too few games",
};

/** @param {Api.Weakness} weakness */
export const change = ({ trend }) =>
  h("span", { class: `badge ${trend.status}` }, CHANGES[trend.status]);

/**
 * @param {string} month
 * @param {Intl.DateTimeFormatOptions} parts
 */
const named = (month, parts) =>
  new Date(`${month}-01`).toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });

/** @param {Api.Weakness} weakness Nothing if no month has enough games. */
export function chart({ trend, opponents_rate }) {
  const all = trend.months;
  // Where there is no room for all, those of too few games give way first.
  const months = all
    .filter((it) => all.length <= SHOWN || it.period.rate !== null || it === all.at(-1))
    .slice(-SHOWN);
  if (months.every(({ period }) => period.rate === null)) return null;
  const highest = Math.max(1e-4, opponents_rate, ...months.map(({ period }) => period.high ?? 0));
  const step = 10 ** Math.floor(Math.log10(highest / 2));
  const most = step * Math.ceil(highest / step);
  /** @param {number} rate */
  const y = (rate) => TOP + (HEIGHT - TOP - BELOW) * (1 - rate / most);
  /** @type {(rate: number, kind: string) => SVGElement} */
  const level = (rate, kind) =>
    svg("line", { class: kind, x1: LEFT, x2: WIDTH, y1: y(rate), y2: y(rate) });
  const scale = [0, most / 2, most].flatMap((rate) => [
    level(rate, "grid"),
    svg("text", { class: "figure", x: LEFT - 4, y: y(rate) + 3 }, `${+(100 * rate).toFixed(3)}`),
  ]);
  const marks = months.flatMap(({ month, period: { rate, low, high } }, nth) => {
    const x = LEFT + ((WIDTH - LEFT) * (nth + 0.5)) / months.length;
    const isNewYear = month.slice(0, 4) !== months[nth - 1]?.month.slice(0, 4);
    return [
      rate === null
        ? svg("text", { x, y: y(0) - 4 }, "–")
        : svg("line", { class: "range", x1: x, x2: x, y1: y(low ?? 0), y2: y(high ?? 0) }),
      rate !== null && svg("circle", { cx: x, cy: y(rate), r: 3.5 }),
      svg("text", { x, y: y(0) + 14 }, named(month, { month: "short" })),
      isNewYear && svg("text", { x, y: y(0) + 26 }, `’${month.slice(2, 4)}`),
    ];
  });
  const frame = { class: "months", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" };
  return svg("svg", frame, scale, level(opponents_rate, "opponents"), marks);
}

/** @param {Api.Weakness} weakness All months, in figures. */
export function table({ trend, unit }) {
  const rows = trend.months.map(({ month, period: { games, rate, low, high } }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, named(month, { month: "short", year: "numeric" })),
      h("td", {}, count(games, "game")),
      h(
        "td",
        {},
        rate === null
          ? "too few games"
          : `${inHundred(rate)} (${inHundred(low ?? 0)} to ${inHundred(high ?? 0)})`,
      ),
    ),
  );
  const caption = h("caption", {}, `In 100 ${unit}, with the likely range`);
  const figures = h("table", { class: "figures" }, caption, h("tbody", {}, rows));
  return rows.length > 0 && h("details", {}, h("summary", {}, "Month by month"), figures);
}
