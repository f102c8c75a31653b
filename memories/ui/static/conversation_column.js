// The stage's first column: the timeline, the earlier turns, and the message that the lanes are sending.

import { button, childrenOf, el, emphasized, onPress, placeRow, put, setText } from "./dom.js";
import { number, t } from "./labels.js";
import { callOnStage, callStarts, isPreview, state, turnOnStage } from "./state.js";
import { timeline } from "./timeline.js";
import { showRow, showTurns } from "./turn_dialog.js";

const CHARACTERS = 120; // more than a row ever shows

export function conversationColumn(editing) {
  const about = el("p.about.note");
  const [list, hint] = [el("div"), el("p.hint.note", {}, t("Tell it your name, add some small talk, then ask “What's my name?”"))];
  const body = el("div.rows-body", {}, list, hint);
  const current = el("div.current", { id: "current" });
  const node = el("div.conversation", {}, el("header", {}, el("h2", {}, t("The conversation")), about, timeline()), body, current);
  let drawn;

  function drawEnds() {
    const at = turnOnStage();
    const turn = state.turns[at - 1];
    about.title = state.conversation.redact ? t("Personal data is masked.") : state.conversation.about;
    setText(about, about.title);
    hint.hidden = !editing || state.turns.length > 0;
    const note = turn && !turn.assistant && !isPreview() && editing?.finderLink(at);
    const content = `${at} ${callOnStage()} ${note?.textContent}`;
    if (drawn?.[0] === turn && drawn?.[1] === content) return; // or a selection in it would be lost
    drawn = [turn, content];
    if (!turn) return put(current);
    const open = () => showTurns({ first: at, last: at }, editing);
    const message = el("p.user", { "data-turn": at }, (turn.query ?? turn.user).slice(0, 3 * CHARACTERS));
    const label = t("Open turn {turn}", { turn: at });
    put(
      current,
      button(number(at), open, { class: "number", "aria-label": label, title: label }),
      el("div", {}, onPress(message, open), isPreview() ? replyLine(turn) : callLine(at) || note || replyLine({ assistant: turn.assistant })),
    );
  }

  function createRow() {
    const rowNode = el("div", { role: "button", tabindex: 0 });
    return onPress(rowNode, () => showRow(rowNode.row, editing));
  }

  function drawRows({ rows, em }) {
    for (const [index, rowNode] of childrenOf(list, rows.length, createRow).entries()) {
      const row = rows[index];
      const [turn, content] = [state.turns[(row.ownTurn || row.first) - 1], `${row.first} ${row.last} ${row.ownTurn} ${row.labels}`];
      if (rowNode.turn !== turn || rowNode.content !== content) put(rowNode, rowContent(row));
      Object.assign(rowNode, { row, turn, content });
      placeRow(rowNode, row, row.height < 2.3 * em ? "low" : "");
    }
  }
  return { node, body, drawEnds, drawRows };
}

// What the model asks for at the call on the stage, unless that is the one for its reply.
function callLine(turn) {
  const [start, stop] = callStarts(turn).slice(callOnStage());
  const requests = stop && state.turns[turn - 1].tools.slice(start, stop).map(([request]) => request.slice(0, CHARACTERS));
  return requests && el("p.assistant", {}, el("span.calls", {}, t("It calls")), requests.join(", "));
}

function toolRow({ first, last, ownTurn }) {
  const [request, result] = state.turns[ownTurn - 1].tools[first - ownTurn];
  const range = first < last && el("b", {}, t("{count} tool call(s)", { count: last - first + 1 }), " ");
  const lines = [el("p.request", {}, range, request.slice(0, CHARACTERS)), !range && el("p.assistant", {}, result.slice(0, CHARACTERS))];
  return [el("span.number", { title: t("In this turn") }, "↳"), el("div", {}, lines)];
}

function rowContent({ first, last, labels, ownTurn }) {
  if (ownTurn) return toolRow({ first, last, ownTurn });
  if (!first) return [el("span.number"), el("p.note", {}, state.conversation.notes ? t("Reference notes") : t("Before the turns"))];
  const turn = state.turns[first - 1];
  const user = (turn.query ?? turn.user).slice(0, CHARACTERS);
  if (first < last) {
    const range = el("b", {}, t("Turns {first}–{last}", { first, last }));
    return [el("span.number", { "aria-hidden": "true" }, "⋮"), el("div", {}, el("p.user.note", {}, range, " ", user))];
  }
  return [el("span.number", {}, number(first)), el("div", {}, el("p.user", {}, emphasized(user, labels)), replyLine(turn, labels))];
}

// A recorded reply is the same for every lane, so it stands here.
function replyLine({ tools = [], assistant = "" }, labels = []) {
  const calls = tools.length > 0 && el("span.calls", {}, t("{count} tool call(s)", { count: tools.length }));
  return (calls || assistant) && el("p.assistant", {}, calls, emphasized(assistant.slice(0, CHARACTERS), labels));
}
