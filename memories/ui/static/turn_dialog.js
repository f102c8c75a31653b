// Turns in full, each with what every lane did with it in the current prompt.

import { openDialog } from "./dialog.js";
import { button, el, put } from "./dom.js";
import { chip, laneLabel, t } from "./labels.js";
import { callOnStage, goTo, state, toolsSent, turnIn } from "./state.js";
import { isPicked, STATES, sentAt } from "./turn_states.js";

const PAGE = 50;
const CLIPPED = 400; // characters of a tool's result

export function toolLines(tools) {
  return tools.map(([request, result]) => {
    const text = `${request} → ${result}`;
    return text.length <= CLIPPED ? el("p.tool", {}, text) : el("details.tool", {}, el("summary", {}, `${text.slice(0, CLIPPED / 2)}…`), text);
  });
}

function said(number) {
  if (!number) return el("p.said", {}, state.conversation.notes);
  const { query, user, tools = [], assistant, at } = state.turns[number - 1];
  const reply = assistant && el("p.assistant", {}, assistant);
  return el("div.said", { "data-turn": number }, at && el("time.note", {}, at), el("p.user", {}, query ?? user), toolLines(tools), reply);
}

export function showRow(row, editing) {
  if (!row.ownTurn) return showTurns(row, editing);
  const [first, last] = [row.first - row.ownTurn, row.last - row.ownTurn];
  const lines = state.lineup.map((place, index) => {
    const step = state.lanes[place.id].steps[row.ownTurn - 1];
    const tools = step ? toolsSent(step, callOnStage()).slice(first, last + 1) : [];
    const each = (sent) =>
      el("div", {}, chip(!sent ? "lost" : sent.result === undefined ? "kept" : "shortened"), sent?.result && el("p.tool", {}, sent.result));
    return [el("dt", {}, laneLabel(place, index)), el("dd", {}, tools.map(each))];
  });
  const calls = el("div.said", {}, toolLines(state.turns[row.ownTurn - 1].tools.slice(first, last + 1)));
  const heading = el("h3", {}, t("In the prompt at turn {turn}", { turn: row.ownTurn }));
  return openDialog(t("In this turn"), el("div.transcript", {}, calls, heading, el("dl.verdicts", {}, lines)));
}

export function showTurns({ first, last }, editing) {
  const list = el("div.transcript");
  const title = first < last ? t("Turns {first}–{last}", { first, last }) : first ? t("Turn {turn}", { turn: first }) : t("Before the turns");
  const dialog = openDialog(title, list);
  const then = (run) => () => {
    dialog.node.close();
    run();
  };
  const buttons = (number) => [
    number !== state.turn &&
      button(
        t("Go to turn {turn}", { turn: number }),
        then(() => goTo(number)),
      ),
    editing &&
      button(
        t("Edit"),
        then(() => editing.editTurn(number)),
        { "aria-label": t("Edit turn {turn}", { turn: number }) },
      ),
  ];

  function drawPage(start) {
    const numbers = Array.from({ length: Math.min(PAGE, last - start + 1) }, (_, offset) => start + offset);
    const open = (number) =>
      button(
        `${number}`,
        then(() => showTurns({ first: number, last: number }, editing)),
        { class: "link", "aria-label": t("Open turn {turn}", { turn: number }) },
      );
    put(
      list,
      start > first && button(t("Earlier turns"), () => drawPage(start - PAGE)),
      numbers.map((number) => el("div.line", {}, open(number), said(number), el("div.buttons", {}, buttons(number)))),
      start + PAGE <= last && button(t("Later turns"), () => drawPage(start + PAGE)),
    );
    dialog.node.scrollTop = 0;
  }

  if (first < last) drawPage(first);
  else put(list, said(first), first > 0 && [first < state.turn && verdicts(first, editing), el("div.buttons", {}, buttons(first))]);
}

// A report has no server to ask, and knows only the causes of the map's rows.
function causeOnTheMap(lane, number, at) {
  const cells = lane.cells.get(state.columns.findLast((column) => column < at));
  const own = [...state.sources, ...state.facts].filter((row) => row.turn === number).map((row) => cells?.get(row.id));
  return !lane.searches && own.find((cell) => cell?.state === "lost")?.reason;
}

function verdicts(number, editing) {
  const at = state.turn;
  const lines = state.lineup.map((place, index) => {
    const lane = state.lanes[place.id];
    const sent = lane.steps[at - 1] && sentAt(lane, at);
    if (!sent) return null;
    let name = STATES[sent.states[number]];
    const leftNothing = name === "summarized" && isPicked(sent.summaries) && !sent.summaries.some(({ origins }) => origins.includes(number));
    if (leftNothing) name = "lost";
    const why = el(
      "span.note",
      {},
      leftNothing && t("none of its sentences is in the summary"),
      name === "lost" && !leftNothing && !editing && causeOnTheMap(lane, number, at),
    );
    // The strategy is asked for its own reason, which no update carries for every turn at every turn.
    if (name === "lost" && !leftNothing)
      editing?.explain(index, number, at, callOnStage()).then(
        (reason) => put(why, reason),
        (error) => put(why, error.message),
      );
    for (const piece of sent.found.get(number) ?? []) why.append(el("p.tool", {}, piece.lines.join("\n")));
    if (name === "shortened") why.append(...toolLines(turnIn(lane, number, sent.context).tools));
    return [el("dt", {}, laneLabel(place, index)), el("dd", {}, chip(name), " ", why)];
  });
  return [el("h3", {}, t("In the prompt at turn {turn}", { turn: at })), el("dl.verdicts", {}, lines)];
}
