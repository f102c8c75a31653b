// Which turns share a row of the stage. A row is {first, last}, and the rows always fit the screen.

const ALONE = { needed: 1000, retrieved: 500, labelled: 200 };

// `lanes` has each lane's states by turn number, and `alone` lists the turns that deserve a row of their own.
// A row can start at any turn. Each such cut gets a worth, and the best of them are made.
export function foldRows(count, capacity, lanes, alone) {
  if (count <= capacity) return Array.from({ length: count }, (_, index) => ({ first: index + 1, last: index + 1 }));
  const cuts = new Map();
  const offer = (turn, worth) => turn > 1 && turn <= count && cuts.set(turn, Math.max(worth, cuts.get(turn) ?? 0));
  offer(alone.start, Infinity); // no row has both turns and the current turn's tool calls
  for (const states of lanes) {
    // A lane's latest changes matter most: they are the edges of its window.
    let changes = 0;
    for (let turn = count; turn > 1 && changes < capacity; turn -= 1) {
      if (states[turn] === states[turn - 1]) continue;
      offer(turn, changes ? 400 - changes : 800);
      changes += 1;
    }
  }
  for (const [kind, worth] of Object.entries(ALONE)) {
    for (const [rank, turn] of (alone[kind] ?? []).slice(0, kind === "needed" ? 3 : capacity).entries()) {
      offer(turn, worth - rank);
      offer(turn + 1, worth - rank);
    }
  }
  for (let back = 0; back < capacity; back += 1) offer(count - back, (back < 3 ? 300 : 100) - back);
  const best = [...cuts].sort((a, b) => b[1] - a[1]).slice(0, capacity - 1);
  const firsts = [1, ...best.map(([turn]) => turn).sort((a, b) => a - b)];
  return firsts.map((first, index) => ({ first, last: (firsts[index + 1] ?? count + 1) - 1 }));
}

// How much each row has to grow, so that every block fits beside its rows. A block is {from, to, height}.
export function growthOf(count, usual, blocks) {
  const growth = new Array(count).fill(0);
  for (const { from, to, height } of blocks) {
    for (let index = from; index <= to; index += 1) growth[index] = Math.max(growth[index], height / (to - from + 1) - usual);
  }
  return growth;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

// Gives each row its `top` and `height`. They grow only as far as there is room.
export function placeRows(rows, usual, room, growth) {
  const share = sum(growth) && Math.max(0, Math.min(1, (room - usual * rows.length) / sum(growth)));
  let top = 0;
  return rows.map((row, index) => {
    const height = usual + growth[index] * share;
    top += height;
    return { ...row, top: top - height, height };
  });
}
