// Axes for the charts and the sweep.

import { svg } from "./dom.js";
import { compact } from "./labels.js";

export function roundTicks(most) {
  const rough = Math.max(most / 4, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  return Array.from({ length: Math.ceil(Math.max(most, 1) / step) + 1 }, (_, index) => index * step);
}

// `xs` and `ys` are {from, to, ticks, label}; `xs.scale` can bend the axis.
export function plot(width, height, xs, ys, attributes) {
  const [left, right, top, bottom] = [46, width - 22, 28, height - 38];
  const bend = xs.scale ?? ((value) => value);
  const x = (value) => left + ((right - left) * (bend(value) - bend(xs.from))) / (bend(xs.to) - bend(xs.from) || 1);
  const y = (value) => bottom - ((bottom - top) * value) / (ys.to || 1);
  const node = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, class: "plot", ...attributes },
    ys.ticks.map((tick) => [
      svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick), class: "grid" }),
      svg("text", { x: left - 7, y: y(tick) + 4, "text-anchor": "end" }, compact.format(tick)),
    ]),
    xs.ticks
      .filter((tick) => tick >= xs.from && tick <= xs.to)
      .map((tick) => svg("text", { x: x(tick), y: bottom + 17, "text-anchor": "middle" }, compact.format(tick))),
    svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, xs.label),
    ys.label && svg("text", { x: 2, y: 11 }, ys.label),
  );
  return { node, x, y, left, right, top, bottom };
}
