// The whole conversation, where any turn can be edited or deleted.

import { act } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, put } from "./dom.js";
import { goTo, on, state } from "./state.js";
import { toolLines } from "./timeline.js";
import { t } from "./words.js";

const PAGE = 50;

export function editTurn(number) {
  const [turn, count] = [state.turns[number - 1], state.turns.length];
  const [user, assistant] = [turn.user, turn.assistant].map((text) => el("textarea", { rows: 4 }, text));
  const body = [labelled(t("User"), user), labelled(t("Recorded reply (leave it empty, and each lane answers)"), assistant)];
  openDialog(t("Turn {turn}", { turn: number }), body, {
    submit: () => act("edit_turn", { number, user: user.value, assistant: assistant.value }),
    extra: { label: t("Delete this turn"), run: () => act("delete_turn", { number, of: count }) },
  });
}

export function transcript() {
  const list = el("div.transcript");
  const node = el("details.panel", { id: "transcript", ontoggle: draw }, el("summary", {}, t("The whole conversation")), list);
  const firstShown = () => Math.floor(Math.max(state.turn - 1, 0) / PAGE) * PAGE;
  let first = 0;

  function draw() {
    if (!node.open) return;
    first = firstShown();
    const rows = state.turns.slice(first, first + PAGE).map((turn, offset) => {
      const number = first + offset + 1;
      const text = el("div", {}, el("p.user", {}, turn.query ?? turn.user), toolLines(turn.tools ?? []), el("p.assistant", {}, turn.assistant));
      const edit = button(t("Edit"), () => editTurn(number), { "aria-label": t("Edit turn {turn}", { turn: number }) });
      return el("div.line", { "data-turn": number }, button(`${number}`, () => goTo(number), { class: "link" }), text, edit);
    });
    put(
      list,
      first > 0 && button(t("Earlier turns"), () => goTo(first)),
      rows,
      first + PAGE < state.turns.length && button(t("Later turns"), () => goTo(first + PAGE + 1)),
    );
  }

  on("data", draw);
  on("turn", () => first !== firstShown() && draw());
  return node;
}
