// The update decoder, on updates that Python's encoder wrote. Run it through tests/test_javascript.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { apply, keptTurns, piecesOf, state, toolsSent, turnIn } from "../../memories/ui/static/state.js";

const recording = () => JSON.parse(readFileSync(process.env.UPDATES, "utf8"));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function decoded(lane) {
  return lane.steps.map((step, index) => ({
    sent: step.calls.map((call, at) => [
      ...keptTurns(lane, call).map((number) => [number, ...turnIn(lane, number, call).tools.map(([, result]) => result)]),
      toolsSent(step, at).flatMap((sent, tool) => (sent ? [sent.result ?? state.turns[index].tools[tool][1]] : [])),
    ]),
    after: keptTurns(lane, step.after),
    summary: piecesOf(step.after, "summary")
      .flatMap((piece) => piece.lines)
      .join("\n"),
    tokens: step.calls.map((call) => call.tokens),
    bill: step.bill,
    fact: lane.cells.get(index + 1)?.get(state.facts[0].id)?.state ?? null,
  }));
}

test("the recording has additions, rewinds and fresh starts", () => {
  const updates = recording().map(({ update }) => update);
  const length = (lane) => (lane ? lane.from + lane.steps.length : 0);
  const shrinks = (update, at) => Object.entries(update.lanes).some(([id, lane]) => lane.from < length(updates[at - 1].lanes[id]));
  assert.ok(updates.filter((update) => update.fresh).length > 1);
  assert.ok(updates.some((update) => update.turns.from > 5 && update.turns.items.length === 1));
  assert.ok(updates.some((update, at) => !update.fresh && shrinks(update, at)));
});

test("after each update, every lane holds at every turn what Python says", () => {
  for (const [at, { update, said, lanes }] of recording().entries()) {
    apply(update);
    assert.deepEqual(
      state.turns.map((turn) => turn.user),
      said,
    );
    assert.equal(state.lineup.length, lanes.length);
    for (const [index, steps] of lanes.entries()) {
      const lane = state.lanes[state.lineup[index].id];
      assert.deepEqual(decoded(lane), steps);
      assert.equal(lane.running.at(-1) ?? 0, sum(steps.map((step) => step.bill)), `the running bill at update ${at}`);
      assert.equal(lane.peak, Math.max(0, ...steps.flatMap((step) => step.tokens)), `the peak at update ${at}`);
    }
  }
});

test("the view follows the end, or stays on its turn while that exists", () => {
  for (const following of [true, false]) {
    state.following = following;
    for (const { update, said } of recording()) {
      state.turn = 6;
      apply(update);
      assert.equal(state.turn, following ? said.length : Math.min(6, said.length));
    }
  }
});
