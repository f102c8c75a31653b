// What one lane sent at a turn, read from its update: the state of each earlier turn.

import { callOnStage, keptTurns, piecesOf, toolsSent, versionIn } from "./state.js";

// A state is stored as its place in this list, which keeps 10,000 turns quick to go through.
export const STATES = ["lost", "kept", "retrieved", "summarized", "shortened"];
export const [KEPT, RETRIEVED, SUMMARIZED, SHORTENED] = [1, 2, 3, 4];

// While a lane still works on the turn, what it held after the one before stands in. Null if neither is known.
// The turn's own tool calls so far follow the earlier turns, numbered on from them.
export function sentAt(lane, turn, call = callOnStage()) {
  const step = lane.steps[turn - 1];
  const context = step?.calls[call] ?? (lane.searches ? null : lane.steps[turn - 2]?.after);
  if (!context) return null;
  const tools = step ? toolsSent(step, call) : [];
  const states = new Uint8Array(turn + tools.length); // by turn number
  for (const [index, tool] of tools.entries()) if (tool) states[turn + index] = tool.result === undefined ? KEPT : SHORTENED;
  const summaries = piecesOf(context, "profile", "summary");
  for (const { first, last } of summaries) states.fill(SUMMARIZED, first, last + 1);
  for (const number of keptTurns(lane, context)) states[number] = versionIn(lane, number, context) ? SHORTENED : KEPT;
  const found = Map.groupBy(piecesOf(context, "note", "retrieved"), (piece) => piece.first); // notes are turn 0
  for (const number of found.keys()) states[number] = RETRIEVED;
  const tokensOf = (number) => (number >= turn ? tools[number - turn] : (versionIn(lane, number, context) ?? lane.steps[number - 1]))?.tokens ?? 0;
  return { context, states, found, summaries, tokensOf };
}

// How many turns of a row are in each state.
export function countStates({ states }, { first, last }) {
  const counts = STATES.map(() => 0);
  for (let number = first; number <= last; number += 1) counts[states[number] ?? 0] += 1;
  return Object.fromEntries(STATES.map((name, code) => [name, counts[code]]));
}

// Picked sentences name their turns, and the other turns left nothing. A model's words stand for them all.
export const isPicked = (summaries) => summaries.length > 0 && summaries.every(({ origins }) => origins.length && origins.every(Boolean));
