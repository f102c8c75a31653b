// The forgetting map: for each lane, facts by turns.

import { button, columnAt, el, onPhone, pageWidth, put, runs, section } from "./dom.js";
import { chip, HELD, laneBadge, MARKS, t } from "./labels.js";
import { modelCheck } from "./model_check.js";
import { needsOf, on, showOnStage, state, whenShown } from "./state.js";
import { rewriteAt } from "./summary.js";

const ROWS_SHOWN = 24;

// Facts have a question. The other rows are things said, in their own words.
const allRows = () => [...state.facts, ...state.sources];
const columnOf = (turn) => state.columns.findIndex((column) => column >= turn);

function cellAt(lane, fact, turn) {
  return lane.cells.get(turn)?.get(fact.id) ?? { state: "unsaid" };
}

export function forgettingMap(editing) {
  const grid = el("div.map");
  const sampling = el("span");
  const cause = el("div.cause", { id: "cause", "aria-live": "polite" });
  let blocks = [];
  let chosen = null; // {index, row, column}
  let shown = ROWS_SHOWN;
  let drawn = "";

  function draw() {
    const facts = allRows().slice(0, shown);
    const width = pageWidth();
    const most = Math.max(1, Math.min(Math.floor(width / 330), state.columns.length > 60 ? 2 : 4));
    const across = Math.ceil(state.lineup.length / Math.ceil(state.lineup.length / most)); // two and two, not three and one
    const view = JSON.stringify([facts, across, state.columns.length, state.lineup.map(({ id }) => [id, state.lanes[id].changes])]);
    if (view === drawn) return;
    drawn = view;
    const focused = blocks.findIndex((each) => each.body === document.activeElement);
    const apart = state.columns.length * across <= width / 17;
    blocks = facts.length ? state.lineup.map((_, index) => block(index, facts, apart, choose)) : [];
    const bands = [];
    for (let start = 0; start < blocks.length; start += across) {
      const style = `--rows:${facts.length};--across:${across}`;
      bands.push(
        el(
          "div.band",
          { style },
          labels(facts, editing),
          blocks.slice(start, start + across).map((each) => each.node),
        ),
      );
    }
    const rest = allRows().length - facts.length;
    const more = rest > 0 && button(t("Show {count} more row(s)", { count: rest }), showAll);
    put(grid, bands, more, !facts.length && el("p.note", {}, t("What you tell it appears here, row by row.")));
    blocks[focused]?.body.focus({ preventScroll: true });
    const stride = state.columns[0];
    const asked = state.facts.length > 0 && t("A question is judged on the prompt that the lane would build for it after that turn.");
    const said = state.sources.length > 0 && t("Words in quotes are judged on the prompt really sent at that turn, and a ring marks where they were needed.");
    put(sampling, asked, " ", said, " ", stride > 1 && t("This conversation is long, so the map samples one turn in {stride}.", { stride }));
    choose(chosen);
    follow();
  }

  function showAll() {
    shown = Infinity;
    draw();
  }

  function choose(cell) {
    const valid = cell && blocks[cell.index] && state.lineup[cell.index] && cell.row < Math.min(allRows().length, shown) && cell.column < state.columns.length;
    chosen = valid ? cell : null;
    for (const [index, each] of blocks.entries()) each.select(chosen?.index === index ? chosen : null);
    put(cause, chosen ? explanation(chosen, editing) : el("p.note", {}, t("Click a cell to see why.")));
  }

  function follow() {
    for (const each of blocks) each.follow();
  }
  whenShown(grid, draw);
  on("turn", (dragging) => dragging || follow());
  return section(
    "map",
    t("The forgetting map"),
    el("p.note", {}, sampling),
    el(
      "div.legend",
      {},
      ["kept", "retrieved", "summarized", "outdated", "lost", "unsaid"].map((name) => chip(name)),
      el("span.chip", {}, el("i.ring"), t("needed here")),
      editing?.addButton(),
    ),
    el("div.explained", {}, grid, cause),
  );
}

function labels(facts, editing) {
  const rows = facts.map((fact, row) => {
    if (!fact.question) return el("div.fact", { "data-fact": fact.id, "data-said": fact.turn, title: fact.text }, el("span", {}, `“${fact.text}”`));
    const answer = [fact.answer ?? []].flat()[0];
    const text = [
      el(fact.suggested ? "span.suggested" : "span", {}, fact.question),
      answer && el(fact.misplaced ? "b.problem" : "b", {}, fact.misplaced ? `⚠ ${t("not in turn {turn}", fact)}` : answer),
    ];
    const title = [fact.question, answer, fact.suggested && t("(suggested)")].filter(Boolean).join(" ");
    const linked = { "data-fact": fact.id, "data-said": fact.turn, title };
    return editing ? button(text, () => editing.edit(row), { class: "fact", ...linked }) : el("div.fact", linked, text);
  });
  return el("div.facts", {}, el("div.top"), rows);
}

function block(index, facts, apart, choose) {
  const { columns } = state;
  const place = state.lineup[index];
  const lane = state.lanes[place.id];
  const needs = Map.groupBy(needsOf(lane), (need) => need.row);
  const rows = facts.map((fact) => {
    const needed = Map.groupBy(needs.get(fact.id) ?? [], (need) => columnOf(need.turn));
    const rings = [...needed].map(([column, its]) =>
      el(its.every((need) => need.met) ? "i.ring" : "i.ring.unmet", { style: `left:${(100 * (column + 0.5)) / columns.length}%` }),
    );
    const cells = runs(
      columns.map((turn) => cellAt(lane, fact, turn).state),
      !apart,
    ).map(({ value, length }) => el(`span.cell.${value}`, { style: `flex-grow:${length}` }, (apart || length / columns.length > 0.04) && MARKS[value]));
    return el(apart ? "div.strip.apart" : "div.strip", { "data-fact": fact.id, "data-said": fact.turn }, cells, rings);
  });
  const [future, frame, tally] = [el("i.future"), el("i.frame", { hidden: true }), el("span.tally")];
  let current = { index, row: 0, column: columns.length - 1 };

  function onclick(event) {
    const row = rows.findIndex((each) => each.contains(event.target));
    if (row >= 0) choose({ index, row, column: columnAt(body, event, columns.length) });
  }
  function onkeydown(event) {
    const by = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [0, 0] }[event.key];
    if (!by) return;
    event.preventDefault();
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    choose({ index, row: within(current.row + by[0], rows.length), column: within(current.column + by[1], columns.length) });
  }
  const label = t("Map of {spec}. The arrow keys choose a cell.", { spec: place.title });
  const body = el("div.body", { tabindex: 0, role: "application", "aria-label": label, onclick, onkeydown }, rows, future, frame);
  const share = (count) => `${(100 * count) / columns.length}%`;
  const ticks = apart && columns.length <= (onPhone() ? 12 : 20) ? columns : [columns[0], columns.at(-1)];
  const axis = el(
    ticks === columns ? "div.axis.apart" : "div.axis",
    { "aria-hidden": "true" },
    ticks.map((turn) => el("span", {}, `${turn}`)),
  );
  const top = el("div.top", {}, el("div", {}, laneBadge(index), el("b", { title: place.spec }, place.title), tally), axis);

  return {
    node: el("div.block", { "data-spec": place.spec }, top, body),
    body,
    select(cell) {
      frame.hidden = !cell;
      current = cell ?? current;
      frame.style.cssText = `left:${share(current.column)};width:${share(1)};top:calc(${current.row} * var(--row))`;
    },
    follow() {
      const reached = columns.findLastIndex((turn) => turn <= state.turn);
      future.style.left = share(reached + 1);
      const said = (state.facts.length ? state.facts : state.sources)
        .map((fact) => cellAt(lane, fact, columns[reached]).state)
        .filter((name) => name !== "unsaid");
      put(tally, `${said.filter((name) => HELD.includes(name)).length}/${said.length}`);
    },
  };
}

function explanation({ index, row, column }, editing) {
  const [place, fact, turn] = [state.lineup[index], allRows()[row], state.columns[column]];
  const lane = state.lanes[place.id];
  const cell = cellAt(lane, fact, turn);
  const values = { question: fact.question ?? fact.text, spec: place.title, turn };
  const where = fact.question ? t("“{question}” in {spec}, after turn {turn}", values) : t("“{question}” in what {spec} sent at turn {turn}", values);
  const needs = needsOf(lane).filter((need) => need.row === fact.id && columnOf(need.turn) === column);
  return [
    el("p.note", {}, where),
    el("p.reason", {}, chip(cell.state), cell.reason),
    needs.map((need) => el(need.met ? "p.solved" : "p.problem", {}, need.reason)),
    editing && modelCheck(index, turn, fact.id),
    cell.rewrittenAt && rewriteAt(lane, cell.rewrittenAt),
    el(
      "div.buttons",
      {},
      button(t("Go to turn {turn}", { turn }), () => showOnStage(turn)),
      editing && fact.question && button(t("Quiz all lanes on it"), () => editing.quiz(fact.question, turn)),
    ),
  ];
}
