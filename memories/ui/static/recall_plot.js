// Recall against the bill, as a plot and as a table. A point is one memory, on one conversation or on many.

import { plot, roundTicks } from "./chart_axes.js";
import { el, pageWidth, put, svg, table } from "./dom.js";
import { number, share, t } from "./labels.js";

const held = (point) => point.facts_held + point.needs_met;
export const asked = (point) => point.facts + point.needs;
// Rounded down, so that 100% means that nothing was missed.
const recall = (point) => Math.floor((10_000 * held(point)) / asked(point)) / 100;
const money = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

// `name` gives a row's first cell. `more` is further columns, each as [heading, cell].
export function pointTable(label, points, pricing, name, more = []) {
  const [first] = points;
  const columns = [
    first.facts > 0 && [t("Facts held"), (point) => share(point.facts_held, point.facts)],
    first.needs > 0 && [t("Needs met"), (point) => share(point.needs_met, point.needs)],
    asked(first) > 0 && [t("Recall"), (point) => (asked(point) ? `${recall(point)}%` : "–")],
    [t("Billed tokens"), (point) => number(point.billed_tokens)],
    first.cost !== null && [t("Cost"), (point) => `${pricing.model && "$"}${money.format(point.cost)}`],
    [t("Saving"), (point) => `${Math.round(point.saving * 100) || 0}%`],
    [t("Total tokens"), (point) => number(point.total_tokens)],
    ...more,
  ].filter(Boolean);
  const rows = points.map((point) => [name(point), ...columns.map(([, cell]) => cell(point))]);
  return table(label, [label, ...columns.map(([heading]) => heading)], rows);
}

function billAxis(points) {
  const bills = points.map((point) => Math.max(point.billed_tokens, 1));
  const [least, most] = [Math.min(...bills), Math.max(...bills)];
  if (most / least < 8) {
    const step = roundTicks(most * 0.6)[1];
    return { from: 0, to: most * 1.06, ticks: Array.from({ length: 9 }, (_, index) => index * step), label: t("Billed tokens") };
  }
  const ticks = Array.from({ length: 11 }, (_, power) => [1, 2, 5].map((factor) => factor * 10 ** power)).flat();
  return { from: least / 1.1, to: most * 1.1, ticks, scale: Math.log, label: t("Billed tokens (log scale)") };
}

// `result` is a sweep's document. With `lanes`, each point carries the number and colour of its lane.
export function recallPlot({ points, frontier, best, min_recall: bar }, { open = null, lanes = null }) {
  // The axis starts at a round figure under the worst point, or 95% and 99% would look the same.
  const lowest = Math.min(...points.map(recall), 100 * (bar ?? 1));
  const span = [4, 10, 20, 40, 60, 100].find((each) => 100 - each <= lowest);
  const page = pageWidth();
  const ys = { to: span, ticks: [], label: t("Recall: facts held and needs met") };
  const drawn = plot(page > 900 ? page * 0.38 : page - 50, 280, billAxis(points), ys, { role: "group", "aria-label": t("Recall against the bill") });
  const { node, x, left, right } = drawn;
  const y = (percent) => drawn.y(percent - (100 - span));
  const across = (percent, look) => svg("line", { x1: left, x2: right, y1: y(percent), y2: y(percent), class: look });
  const step = { 4: 1, 10: 2, 20: 5, 40: 10 }[span] ?? 20;
  for (let percent = 100 - span; percent <= 100; percent += step)
    node.append(across(percent, "grid"), svg("text", { x: left - 7, y: y(percent) + 4, "text-anchor": "end" }, `${percent}%`));
  if (bar) node.append(across(100 * bar, "limit"));

  const at = (point) => [x(Math.max(point.billed_tokens, 1)), y(recall(point))];
  const front = frontier.map((memory) => points.find((point) => point.memory === memory));
  const caption = el("figcaption.note", {}, open ? t("Click a point to open it as a lane.") : t("Higher and further left is better."));
  node.append(svg("polyline", { points: front.map(at).join(" "), class: "frontier" }));
  for (const point of [...points.filter((each) => !front.includes(each)), ...front]) {
    const [cx, cy] = at(point);
    const label = `${point.memory}: ${recall(point)}%, ${number(point.billed_tokens)}`;
    const describe = () => put(caption, label);
    const onclick = () => open?.(point.memory);
    const onkeydown = (event) => event.key === "Enter" && onclick();
    const lane = lanes?.indexOf(point.memory);
    const look = lanes ? { r: 10, class: `lane-point lane-${lane}` } : front.includes(point) ? { r: 7, class: "point best" } : { r: 5, class: "point" };
    const behaviour = { role: open ? "button" : "img", tabindex: 0, "aria-label": label, onclick, onkeydown, onmouseenter: describe, onfocus: describe };
    if (point.memory === best) node.append(svg("circle", { cx, cy, r: look.r + 4, class: "winner" }));
    node.append(svg("circle", { cx, cy, ...look, ...behaviour }));
    if (lanes) node.append(svg("text", { x: cx, y: cy + 4, class: "lane-number", "aria-hidden": "true" }, `${lane + 1}`));
  }
  return el("figure", {}, node, caption);
}
