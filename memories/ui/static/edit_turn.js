// Editing or deleting a turn.

import { act } from "./connection.js";
import { openDialog } from "./dialog.js";
import { el, labelled } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

export function editTurn(number) {
  const [turn, count] = [state.turns[number - 1], state.turns.length];
  const [user, assistant] = [turn.user, turn.assistant].map((text) => el("textarea", { rows: 4 }, text));
  const body = [labelled(t("User"), user), labelled(t("Recorded reply (leave it empty, and each lane answers)"), assistant)];
  openDialog(t("Turn {turn}", { turn: number }), body, {
    submit: () => act("edit_turn", { number, user: user.value, assistant: assistant.value }),
    extra: { label: t("Delete this turn"), run: () => act("delete_turn", { number, of: count }) },
  });
}
