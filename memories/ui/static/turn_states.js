// What one lane sent at a turn, read from its update: the state of each earlier turn.

import { keptTurns, piecesOf } from "./state.js";

// A state is stored as its place in this list, which keeps 10,000 turns quick to go through.
export const STATES = ["lost", "kept", "retrieved", "summarized"];
export const [KEPT, RETRIEVED, SUMMARIZED] = [1, 2, 3];

// While a lane still works on the turn, what it held after the one before stands in. Null if neither is known.
export function sentAt(lane, turn) {
  const step = lane.steps[turn - 1];
  const context = step?.sent ?? (lane.searches ? null : lane.steps[turn - 2]?.after);
  if (!context) return null;
  const states = new Uint8Array(turn); // by turn number
  const summaries = piecesOf(context, "profile", "summary");
  for (const { first, last } of summaries) states.fill(SUMMARIZED, first, last + 1);
  for (const number of step ? keptTurns(lane, turn, "sent") : keptTurns(lane, turn - 1, "after")) states[number] = KEPT;
  const found = Map.groupBy(piecesOf(context, "note", "retrieved"), (piece) => piece.first); // notes are turn 0
  for (const number of found.keys()) states[number] = RETRIEVED;
  return { context, states, found, summaries };
}

// How many turns of a row are in each state.
export function countStates({ states }, { first, last }) {
  const counts = [0, 0, 0, 0];
  for (let number = first; number <= last; number += 1) counts[states[number]] += 1;
  return Object.fromEntries(STATES.map((name, code) => [name, counts[code]]));
}

// Picked sentences name their turns, and the other turns left nothing. A model's words stand for them all.
export const isPicked = (summaries) => summaries.length > 0 && summaries.every(({ origins }) => origins.length && origins.every(Boolean));
