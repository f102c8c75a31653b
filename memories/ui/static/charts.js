// Prompt tokens per turn, and the running bill.

import { plot, roundTicks } from "./chart_axes.js";
import { el, pageWidth, put, section, svg } from "./dom.js";
import { laneLabel, t } from "./labels.js";
import { on, state, whenShown } from "./state.js";

const MOST_POINTS = 300;

// A long series keeps the peak of each stretch, since a peak is what overflows.
function thinned(values) {
  const stride = Math.ceil(values.length / MOST_POINTS);
  const points = [];
  for (let start = 0; start < values.length; start += stride) {
    const stretch = values.slice(start, start + stride);
    points.push([start + stretch.length, Math.max(...stretch)]);
  }
  return points;
}

function chart(title, valuesOf, hasLimit) {
  const canvas = el("div");
  let moveCursor = () => {};

  function draw() {
    const series = state.lineup.map(({ id }) => thinned(valuesOf(state.lanes[id])));
    const limit = hasLimit && state.conversation.context_limit;
    const peak = Math.max(1, ...series.flat().map(([, value]) => value));
    const nearLimit = limit && limit < 10 * peak;
    const ticks = roundTicks(Math.max(peak, nearLimit ? limit : 0));
    const xs = { from: 1, to: Math.max(state.turns.length, 2), ticks: roundTicks(state.turns.length), label: t("Turn") };
    const page = pageWidth();
    const width = page > 900 ? page / 2 - 50 : page - 50;
    const { node, x, y, left, right, top, bottom } = plot(width, 230, xs, { to: ticks.at(-1), ticks }, { role: "img", "aria-label": title });
    // Lines that end together get their numbers one above the other.
    const heights = [];
    let floor = bottom + 16;
    const byHeight = [...series.keys()].sort((a, b) => (series[a].at(-1)?.[1] ?? 0) - (series[b].at(-1)?.[1] ?? 0));
    for (const index of byHeight) {
      floor = Math.min(y(series[index].at(-1)?.[1] ?? 0) + 4, floor - 12);
      heights[index] = floor;
    }
    series.forEach((points, index) => {
      if (!points.length) return;
      const path = points.map(([at, tokens]) => `${x(at).toFixed(1)},${y(tokens).toFixed(1)}`).join(" ");
      const name = svg("text", { x: x(points.at(-1)[0]) + 6, y: heights[index], class: "end" }, `${index + 1}`);
      node.append(svg("g", { class: `lane-${index}` }, svg("polyline", { points: path }), name));
    });
    if (nearLimit) {
      node.append(
        svg("line", { x1: left, x2: right, y1: y(limit), y2: y(limit), class: "limit" }),
        svg("text", { x: left + 4, y: y(limit) - 5 }, t("context limit: {limit}", { limit })),
      );
    }
    const cursor = node.appendChild(svg("line", { y1: top, y2: bottom, class: "cursor" }));
    moveCursor = () => cursor.setAttribute("transform", `translate(${x(Math.max(state.turn, 1))})`);
    put(canvas, node);
    moveCursor();
  }

  whenShown(canvas, draw);
  on("turn", () => moveCursor());
  return el("figure", {}, el("figcaption", {}, title), canvas);
}

export function charts(controls) {
  const legend = el("div.legend");
  whenShown(legend, () => {
    const limit = state.conversation.context_limit;
    put(
      legend,
      state.lineup.map((place, index) => {
        const over = limit ? state.lanes[place.id].steps.findIndex((step) => step.prompt > limit) + 1 : 0;
        return el("span.chip", {}, laneLabel(place, index), over > 0 && el("b.problem", {}, t("overflows at turn {turn}", { turn: over })));
      }),
    );
  });
  const perTurn = chart(t("Tokens in each turn's longest prompt"), (lane) => lane.steps.map((step) => step.prompt), true);
  const total = chart(t("The bill so far, with caching, replies and summarizer calls"), (lane) => lane.running, false);
  return section("charts", t("Tokens, turn by turn"), el("div.line", {}, legend, controls), el("div.pair", {}, perTurn, total));
}
