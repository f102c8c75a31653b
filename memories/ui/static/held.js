// What a lane holds at a turn: a strip of every turn, and the retained text.

import { button, columnAt, el, runs } from "./dom.js";
import { goTo, keptTurns, piecesOf, state, turnIn } from "./state.js";
import { summaryAt } from "./summary.js";
import { toolLines } from "./timeline.js";
import { MARKS, t } from "./words.js";

const CELLS_APART = 32;
const SCREENFUL = 900; // characters
const CHARACTERS_SHOWN = 600;

// A lane shows its memory after the turn. One that searches has nothing to show without a query,
// so it shows what it sent for that turn's message.
export function heldAt(lane, turn) {
  const when = lane.searches ? "sent" : "after";
  const context = lane.steps[turn - 1][when];
  const kept = keptTurns(lane, turn, when);
  const states = new Array(state.turns.length).fill("unsaid").fill("lost", 0, turn);
  for (const { first, last, origins } of piecesOf(context, "summary", "profile")) {
    // Picked sentences name their turns, and the other turns left nothing. A model's words stand for them all.
    if (origins.length && origins.every(Boolean)) for (const origin of origins) states[origin - 1] = "summarized";
    else states.fill("summarized", first - 1, last);
  }
  for (const number of kept) states[number - 1] = "kept";
  const found = piecesOf(context, "note", "retrieved");
  const scores = { ...context.scores };
  for (const piece of found.filter((each) => each.first)) {
    states[piece.first - 1] = "retrieved";
    scores[piece.first] = Math.max(piece.score, scores[piece.first] ?? -1);
  }
  return { kept, found, states, scores };
}

export function strip(lane, { states, scores }) {
  const names = {
    kept: t("kept"),
    retrieved: t("retrieved"),
    summarized: t("summarized"),
    lost: lane.searches ? t("stored, not sent") : t("dropped"),
    unsaid: t("not yet said"),
  };
  const apart = states.length <= CELLS_APART;
  const cells = runs(states, !apart).map(({ value, index, length }) => {
    const score = length === 1 ? scores[index + 1] : undefined;
    const title = `${index + 1}${length > 1 ? `–${index + length}` : ""}: ${names[value]} ${score ?? ""}`;
    const label = apart && score !== undefined && el("small", {}, value === "retrieved" ? score.toFixed(2).replace("0.", ".") : `${score}`);
    const mark = (apart || length / states.length > 0.04) && MARKS[value];
    return el(`span.cell.${value}`, { style: `flex-grow:${length}`, title, "data-turn": apart && index + 1 }, mark, label);
  });
  const counts = {};
  for (const value of states) counts[value] = (counts[value] ?? 0) + 1;
  const spoken = Object.entries(counts).map(([value, count]) => `${count} ${names[value]}`);
  const onclick = (event) => goTo(columnAt(row, event, states.length) + 1);
  const row = el(apart ? "div.strip.apart" : "div.strip", { role: "img", "aria-label": spoken.join(", "), onclick }, cells, el("i.pointer"));
  return row;
}

const clipped = (text) => (text.length > CHARACTERS_SHOWN ? `${text.slice(0, CHARACTERS_SHOWN)}…` : text);

// Only about a screenful of the newest turns is drawn, which keeps scrubbing smooth.
function screenful(lane, kept) {
  let [count, size] = [0, 0];
  while (count < kept.length && size < SCREENFUL) {
    count += 1;
    const { user, assistant } = turnIn(lane, kept.at(-count));
    size += `${user}${assistant}`.replace(/[^\0-\x7f]/g, "xxx").length + 20;
  }
  return Math.max(count, 1);
}

export function retained(lane, turn, { kept, found }, shown = screenful(lane, kept), showMore = null) {
  const pieces = found.map((piece) =>
    el(
      piece.kind === "note" ? "div.piece.retrieved.source" : "div.piece.retrieved",
      { "data-turn": piece.first || null },
      el("b", {}, "◆ ", piece.first ? t("Turn {turn}", { turn: piece.first }) : t("Reference notes"), el("span.note", {}, piece.day && ` · ${piece.day} ·`, ` ${piece.score === 0 ? "<0.01" : (piece.score?.toFixed(2) ?? "")}`)),
      el("p", {}, clipped(piece.lines.join("\n"))),
    ),
  );
  const turns = kept.slice(-shown).map((number) => {
    const { user, tools, assistant } = turnIn(lane, number);
    const reply = assistant && el("p.assistant", {}, clipped(assistant));
    return el("div.piece.kept", { "data-turn": number }, el("b", {}, `${number}`), el("div", {}, el("p", {}, clipped(user)), toolLines(tools), reply));
  });
  const hidden = kept.length - turns.length;
  const more = hidden > 0 && button(t("{count} earlier turn(s), also kept", { count: hidden }), () => showMore(shown * 5), { class: "link" });
  const all = [...summaryAt(lane, turn, lane.searches ? "sent" : "after"), ...pieces, more, ...turns].filter(Boolean);
  return all.length ? all : el("p.note", {}, lane.searches ? t("Nothing was retrieved.") : t("Nothing is held."));
}
