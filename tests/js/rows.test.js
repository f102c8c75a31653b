// Folding turns into rows, on random stages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { foldRows, growthOf, placeRows } from "../../memories/ui/static/row_folding.js";

// Whole numbers from `low` to `high`, the same ones for the same seed.
function dice(seed) {
  let value = seed * 7919;
  return (low, high) => {
    value = (value * 48271) % 2147483647;
    return low + (value % (high - low + 1));
  };
}

function forRandomStages(check) {
  for (let seed = 1; seed <= 2000; seed += 1) {
    const roll = dice(seed);
    const [count, capacity] = [roll(0, [12, 60, 1000][seed % 3]), roll(3, 25)];
    const turns = (most) => Array.from({ length: count && roll(0, most) }, () => roll(1, count));
    const lanes = Array.from({ length: roll(0, 8) }, () => {
      const states = new Uint8Array(count + 1).fill(1, roll(0, count)); // a window, then strays
      for (const turn of turns(30)) states[turn] = roll(0, 3);
      return states;
    });
    const alone = { needed: turns(5), retrieved: turns(10), labelled: turns(40) };
    check({ rows: foldRows(count, capacity, lanes, alone), count, capacity, alone, roll, seed: `seed ${seed}` });
  }
}

test("rows cover every turn once, in order", () => {
  forRandomStages(({ rows, count, seed }) => {
    let next = 1;
    for (const { first, last } of rows) {
      assert.ok(first === next && last >= first, seed);
      next = last + 1;
    }
    assert.equal(next, count + 1, seed);
  });
});

test("rows never exceed the capacity, and nothing folds while all turns fit", () => {
  forRandomStages(({ rows, count, capacity, seed }) => {
    assert.ok(rows.length <= capacity, seed);
    if (count <= capacity) assert.equal(rows.length, count, seed);
  });
});

test("the first three needed turns stand alone, as far as there are rows for them", () => {
  forRandomStages(({ rows, capacity, alone, seed }) => {
    // Setting a turn apart takes two cuts.
    for (const turn of alone.needed.slice(0, Math.min(3, Math.floor((capacity - 1) / 2)))) {
      assert.ok(
        rows.some(({ first, last }) => first === turn && last === turn),
        seed,
      );
    }
  });
});

test("placed rows touch each other and stay within the room, however long a summary is", () => {
  forRandomStages(({ rows, capacity, roll, seed }) => {
    const room = roll(100, 900);
    const blocks = rows.length ? [{ from: 0, to: roll(0, rows.length - 1), height: roll(0, 2000) }] : [];
    const usual = room / capacity;
    let bottom = 0;
    for (const { top, height } of placeRows(rows, usual, room, growthOf(rows.length, usual, blocks))) {
      assert.ok(Math.abs(top - bottom) < 1e-6 && height >= usual, seed);
      bottom = top + height;
    }
    assert.ok(bottom <= room + 1e-6, seed);
  });
});
