// A summary or profile as it evolves: what it says, what the last rewrite added, and what it has dropped.

import { el, emphasized, put } from "./dom.js";
import { MARKS, shortName, t } from "./labels.js";
import { piecesOf, state } from "./state.js";
import { countStates, isPicked } from "./turn_states.js";

const LOOK_BACK = 12; // turns for which a dropped sentence stays in view
const MOST_DROPPED = 3;

// A model writes paragraphs, so the comparison is sentence by sentence.
function sentencesOf(context) {
  return piecesOf(context, "profile", "summary").flatMap(({ lines, origins }) =>
    lines.flatMap((line, at) => line.split(/(?<=[a-z\d]{3}[.!?]) (?=[A-Z])|(?<=[。！？])(?=.)/).map((text) => ({ text, turn: origins[at] ?? 0 }))),
  );
}

// The sentences of a context, set against earlier ones, the latest first. `change` is "ins", "del" or none.
function compared(context, earlier, mostDropped) {
  const [now, ...before] = [context, ...earlier].map(sentencesOf);
  const has = (sentences, { text }) => sentences.some((each) => each.text === text);
  const dropped = [...new Map(before.flat().map((each) => [each.text, each])).values()].filter((each) => !has(now, each));
  const lines = [
    ...now.map((each) => ({ ...each, change: !before[0]?.length || has(before[0], each) ? null : "ins" })),
    ...dropped.slice(0, mostDropped).map((each) => ({ ...each, change: "del" })),
  ];
  return now.every((each) => each.turn) ? lines.sort((a, b) => a.turn - b.turn) : lines;
}

function listed(lines) {
  const line = ({ text, turn, change }) => {
    const labels = state.labels.filter(([number]) => number === turn || !turn).map(([, label]) => label);
    return el("li", { "data-turn": turn || null }, el(change ?? "span", {}, emphasized(text, labels)));
  };
  return el("ul", {}, lines.map(line));
}

// The rows that a lane's summary spans, and the height that its text would like. `width` is in em.
export function summaryBlock(lane, sent, rows, width, em) {
  if (!sent.summaries.length) return null;
  // It takes the longest run of rows that it has replaced, and that are not sent in another way.
  let [from, to, start] = [0, -1, 0];
  for (const [index, row] of rows.entries()) {
    const counts = countStates(sent, row);
    if (!row.first || !counts.summarized || counts.kept || counts.retrieved) start = index + 1;
    else if (index - start >= to - from) [from, to] = [start, index];
  }
  const picked = isPicked(sent.summaries);
  const earlier = lane.steps.slice(Math.max(state.turn - 1 - (picked ? LOOK_BACK : 1), 0), state.turn - 1).map((step) => step.sent);
  const linesWithin = (most) => compared(sent.context, earlier.toReversed(), most);
  const heightOf = (lines) => {
    const wrapped = (text) => Math.ceil((0.47 * text.replace(/[^ -ɏ]/g, "xx").length) / Math.max(width - 2.6, 4));
    return em * (4 + lines.reduce((sum, { text }) => sum + 1.17 * wrapped(text) + 0.25, 0));
  };
  const writer = writerOf(lane, picked);
  return { from, to: Math.max(to, 0), height: heightOf(linesWithin(1)), linesWithin, heightOf, writer, summaries: sent.summaries };
}

// Who made the latest rewrite before the turn on stage.
function writerOf(lane, picked) {
  const step = lane.steps.findLast(({ rewrittenBy }, index) => index < state.turn - 1 && rewrittenBy !== undefined);
  if (!step?.rewrittenBy) return step?.unrecorded ? t("Not the recording: picked without a model") : picked && t("Picked without a model");
  const values = { model: shortName(step.rewrittenBy) };
  return state.status.connected ? t("Written by {model}", values) : t("Recorded from {model}", values);
}

export function drawSummary(node, { from, to, height: wanted, linesWithin, heightOf, writer, summaries }, rows, room) {
  const { top } = rows[from];
  // With no row below it, it can run on into the empty room.
  const height = Math.max(rows[to].top + rows[to].height - top, to === rows.length - 1 ? Math.min(wanted, room - top) : 0);
  node.style.cssText = `top:${top}px;height:${height - 4}px`;
  // Dropped sentences give way to those that are sent.
  let most = MOST_DROPPED;
  while (most > 0 && heightOf(linesWithin(most)) > height) most -= 1;
  const values = { last: Math.max(...summaries.map((piece) => piece.last)), tokens: summaries.reduce((sum, piece) => sum + piece.tokens, 0) };
  const heading = values.last > 1 ? t("Turns 1–{last}, in {tokens} token(s)", values) : t("Turn 1, in {tokens} token(s)", values);
  const lines = linesWithin(most);
  node.classList.toggle("tight", heightOf(lines) > 1.15 * height);
  const content = JSON.stringify([heading, lines, writer]);
  if (node.content !== content) {
    put(
      node,
      el("b", {}, el("i", {}, MARKS.summarized), el("span", {}, " ", heading)),
      listed(lines),
      el("p.picked", {}, lines.some((line) => line.change === "del") && t("Struck out: no longer sent."), " ", writer),
    );
  }
  node.content = content;
}

// What the rewrite at one turn changed.
export function rewriteAt(lane, turn) {
  return el("div.rewrite.summarized", {}, listed(compared(lane.steps[turn - 1]?.after, [lane.steps[turn - 2]?.after], Infinity)));
}
