// A lane's reply. With no model it has one of three outcomes: held, forgotten, or the finder is unsure.

import { el } from "./dom.js";
import { closestTo, needsAt, state } from "./state.js";
import { toolLines } from "./timeline.js";
import { HELD, mark, t } from "./words.js";

const SIGNS = { held: "✓", forgotten: "×", outdated: "!", unsure: "?" };

export function replyAt(lane, turn, editing) {
  if (!turn) return null;
  const step = lane.steps[turn - 1];
  const own = step?.reply;
  const streamed = !step && lane.streaming?.[0] === turn && lane.streaming[1];
  const speaker = own?.text && (own.model || t("no model"));
  return [
    el("b.note", {}, t("Reply at turn {turn}", { turn }), speaker && ` · ${speaker}`),
    step && !own && el("p.note", {}, t("The recorded reply, above.")),
    own?.outcome ? checked(own) : [el("p.answer", {}, own?.text ?? streamed), needLines(needsAt(lane, turn))],
    own && !state.turns[turn - 1].tools && toolLines(own.tools),
    step?.error && el("p.problem", {}, step.error, " ", editing?.retry()),
  ];
}

function checked(reply) {
  const { outcome, text, cause } = reply;
  const closest = closestTo(reply);
  // The list of the closest sentences takes the place of the quotes in the text.
  const shown = outcome === "unsure" ? text.split("\n")[0] : text;
  const listed = outcome === "unsure" ? closest : closest.filter((each) => outcome === "overview" && !HELD.includes(each.state));
  return [
    el("p.answer", { "data-sign": SIGNS[outcome] }, shown),
    cause && el("p.why", {}, cause),
    listed.length > 0 && el("ul.closest", {}, listed.map(sentence)),
  ];
}

function sentence({ text, state: verdict, reason }) {
  const held = HELD.includes(verdict);
  return el("li", { title: reason }, mark(verdict), el(held ? "span" : "s", {}, text), el("span.unseen", {}, reason));
}

function needLines(needs) {
  const unmet = needs.filter((need) => !need.met);
  if (unmet.length) return unmet.map((need) => el("p.why.problem", {}, "× ", need.reason));
  return needs.length > 0 && el("p.why.solved", {}, "✓ ", t("It had the {count} earlier thing(s) that this turn needed.", { count: needs.length }));
}
