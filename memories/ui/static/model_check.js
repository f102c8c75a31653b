// The model's opinion on whether a prompt says in other words what was not found word for word.

import { act } from "./connection.js";
import { button, el, put } from "./dom.js";
import { t } from "./labels.js";
import { emit, state } from "./state.js";

// By the map's cell. Another turn, setting, fact or model makes new cells, so no opinion outlives its prompt.
const opinions = new WeakMap();

// `index` is the lane's place, and `id` the row's. Only the live page can ask.
export function modelCheck(index, turn, id) {
  const cell = state.lanes[state.lineup[index].id].cells.get(turn)?.get(id);
  if (!cell?.maybeParaphrased) return null;
  const node = el("div.model-check", { "aria-live": "polite", tabindex: -1 });
  const offer = (problem) => put(node, button(t("Ask the model if it is paraphrased"), ask), problem && el("p.problem", {}, problem));

  function ask() {
    const model = state.conversation.model?.name;
    const row = [...state.facts, ...state.sources].findIndex((each) => each.id === id);
    const asked = act("check_with_model", { index, turn, row }).then((text) => ({ model, text }));
    opinions.set(cell, asked);
    emit("asking", true);
    node.focus({ preventScroll: true }); // its button is about to go
    show().finally(() => emit("asking", false));
  }

  async function show() {
    put(node, el("p.note", {}, t("Working…")));
    try {
      const { model, text } = await opinions.get(cell);
      put(node, el("b", {}, t("The opinion of {model}", { model })), el("p.lines", {}, text), el("p.note", {}, t("It can be wrong, and changes no score.")));
    } catch (error) {
      opinions.delete(cell);
      offer(error.message);
    }
  }

  if (opinions.has(cell)) show();
  else offer(null);
  return node;
}
