// Lays the stage out for the current turn: its rows, which of them are lit, and where each summary stands.

import { foldRows, growthOf, placeRows, sum } from "./row_folding.js";
import { callOnStage, callStarts, closestTo, isPreview, needsAt, state, stepAt, turnOnStage } from "./state.js";
import { summaryBlock } from "./summary.js";
import { SUMMARIZED, sentAt } from "./turn_states.js";

// Heights and widths in em, so that they follow the size of the type.
const ROW = { lowest: 1.6, folded: 2.35, highest: 3.3 };
const SUMMARY = { narrowest: 5, usual: 11 };

export function layOut({ room, laneWidth, em }) {
  const turn = turnOnStage();
  const call = callOnStage();
  const tools = isPreview() ? 0 : callStarts(turn)[call]; // each has a row, after those of the earlier turns
  const lanes = state.lineup.map(({ id }) => state.lanes[id]);
  const sent = lanes.map((lane) => (isPreview() ? null : sentAt(lane, turn, call)));
  const known = sent.filter(Boolean);
  const labels = Map.groupBy(state.labels, ([number]) => number);
  const { needed, candidates } = litTurns(lanes, call);
  const best = known.flatMap(({ found }) => [...found.values()].flat()).sort((a, b) => b.score - a.score);
  const alone = {
    needed: [...needed, ...candidates],
    retrieved: [...new Set(best.map((piece) => piece.first))],
    labelled: [...labels.keys()].filter((number) => number < turn),
    start: tools ? turn : 0,
  };
  // Row 0 is for what comes from no turn: reference notes, or a summary of turns that are all sent too.
  const hasRow0 = state.conversation.notes || known.some(({ summaries, states }) => summaries.length && !states.includes(SUMMARIZED));
  const row0 = hasRow0 ? [{ first: 0, last: 0 }] : [];

  function arranged(capacity, usual) {
    const states = known.map((each) => each.states);
    const rows = [...row0, ...foldRows(Math.max(turn - 1, 0) + tools, capacity - row0.length, states, alone)];
    const blocks = lanes.map((lane, index) => sent[index] && summaryBlock(lane, sent[index], rows, laneWidth / em, em));
    // A long summary scrolls, rather than pull its rows far apart.
    const wanted = blocks.filter((block) => block && laneWidth > SUMMARY.narrowest * em);
    const capped = wanted.map(({ from, to, height }) => ({
      from,
      to,
      height: Math.min(height, Math.max(SUMMARY.usual * em, (to - from + 1) * ROW.highest * em)),
    }));
    return { rows, blocks, usual, growth: growthOf(rows.length, usual, capped) };
  }

  // Sizes go by the whole conversation, so that rows keep their height while it plays.
  const total = state.turns.reduce((most, each, index) => Math.max(most, index + (each.tools?.length ?? 0)), 1) + row0.length;
  const fits = total * ROW.lowest * em <= room;
  const capacity = fits ? total : Math.max(Math.floor(room / (ROW.folded * em)), Math.min(7, Math.floor(room / (ROW.lowest * em))), 3);
  let layout = arranged(capacity, Math.min(ROW.highest * em, room / capacity));
  const forSummary = Math.min(Math.round(sum(layout.growth) / layout.usual), capacity - 7);
  if (!fits && forSummary > 0 && layout.rows.length + forSummary > capacity) layout = arranged(capacity - forSummary, layout.usual);

  const rows = placeRows(layout.rows, layout.usual, room, layout.growth);
  const within = (row, numbers) => numbers.some((number) => row.first <= number && number <= row.last);
  for (const row of rows) {
    row.light = within(row, needed) ? "needed" : within(row, candidates) ? "candidate" : "";
    row.ownTurn = row.first >= turn ? turn : 0; // the row is of this turn's tool calls
    row.labels = row.first === row.last && !row.ownTurn ? (labels.get(row.first) ?? []).map(([, text]) => text) : [];
  }
  // All bars share one scale.
  const sizes = rows.filter((row) => row.first === row.last).flatMap(({ first }) => known.map((each) => each.tokensOf(first)));
  return { turn, call, rows, sent, blocks: layout.blocks, em, room, longest: Math.max(30, ...sizes) };
}

// The turns that the current one needs, the missed ones first, and those that the finder cannot choose between.
function litTurns(lanes, call) {
  const needs = lanes.flatMap((lane) => needsAt(lane, state.turn).filter((need) => need.call === call)).sort((a, b) => a.met - b.met);
  const reply = stepAt(state.turn)?.reply;
  const candidates = reply?.outcome === "unsure" ? closestTo(reply).map((each) => each.turn) : [];
  return { needed: [...new Set(needs.map((need) => need.source + (need.sourceTool ?? 0)))], candidates };
}
