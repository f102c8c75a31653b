// Recall against tokens, for every strategy at a range of sizes.

import { plot, roundTicks } from "./chart_axes.js";
import { button, el, pageWidth, put, section, svg, table } from "./dom.js";
import { number, share, t } from "./labels.js";
import { state, whenShown } from "./state.js";

const held = (point) => point.facts_held + point.needs_met;
const asked = (point) => point.facts + point.needs;

export function sweep(editing) {
  const result = el("div");
  const start = editing && button("", () => (running() ? editing.stop() : editing.start()), { class: "primary" });
  const running = () => state.sweep && !state.sweep.done;
  const about = t("Runs every strategy at a range of sizes on this conversation, with the built-in models, so it costs nothing.");
  const node = section("sweep", t("Which memory should I use?"), el("div.line", {}, el("p.note", {}, about), start), result);
  let drawn;

  function draw() {
    if (start) put(start, running() ? t("Stop") : t("Find out"));
    drawn = [state.sweep, pageWidth()];
    if (!state.sweep) return put(result);
    const { points, settings, advice, frontier } = state.sweep;
    const progress = running() && t("Tried {done} of {count} settings…", { done: points.length, count: settings });
    const front = frontier.map((memory) => points.find((point) => point.memory === memory));
    const rows = front.map((point) => [
      editing ? button(point.memory, () => editing.open(point.memory), { class: "link" }) : point.memory,
      share(point.facts_held, point.facts),
      share(point.needs_met, point.needs),
      number(point.total_tokens),
    ]);
    const caution = el("p.note", {}, t("That is for this conversation alone. Another may need more, so leave a margin."));
    const list = table(t("The frontier"), [t("The frontier"), t("Facts held"), t("Needs met"), t("Total tokens")], rows);
    return put(
      result,
      el("p.verdict", { role: "status" }, progress || advice),
      !running() && state.sweep.best && caution,
      points.length > 0 && asked(points[0]) > 0 && el("div.pair.wide", {}, scatter(points, front, editing), list),
    );
  }

  whenShown(node, () => (drawn?.[0] !== state.sweep || drawn?.[1] !== pageWidth()) && draw());
  return node;
}

function scatter(points, front, editing) {
  const costs = points.map((point) => Math.max(point.total_tokens, 1));
  const powers = Array.from({ length: 11 }, (_, power) => [1, 2, 5].map((factor) => factor * 10 ** power)).flat();
  const xs = {
    from: Math.min(...costs) / 1.1,
    to: Math.max(...costs) * 1.1,
    ticks: powers,
    scale: Math.log,
    label: t("Total tokens, upkeep included (log scale)"),
  };
  const most = asked(points[0]);
  const ys = { to: most, ticks: roundTicks(most).filter((tick) => tick <= most), label: t("Facts held and needs met") };
  const page = pageWidth();
  const { node, x, y } = plot(page > 900 ? page * 0.62 : page - 50, 300, xs, ys, { role: "group", "aria-label": t("Recall against tokens") });
  const at = (point) => [x(Math.max(point.total_tokens, 1)), y(held(point))];
  const hint = editing ? t("Click a point to open it as a lane.") : "";
  const caption = el("figcaption.note", {}, hint);
  node.append(svg("polyline", { points: front.map(at).join(" "), class: "frontier" }));
  for (const point of [...points.filter((each) => !front.includes(each)), ...front]) {
    const [cx, cy] = at(point);
    const label = `${point.memory}: ${held(point)}/${most}, ${number(point.total_tokens)}`;
    const describe = () => put(caption, label);
    const open = () => editing?.open(point.memory);
    const onkeydown = (event) => event.key === "Enter" && open();
    const look = front.includes(point) ? { r: 7, class: "point best" } : { r: 5, class: "point" };
    const role = editing ? "button" : "img";
    node.append(
      svg("circle", { cx, cy, ...look, role, tabindex: 0, "aria-label": label, onclick: open, onkeydown, onmouseenter: describe, onfocus: describe }),
    );
  }
  return el("figure", {}, node, caption);
}
