// Tracking, editing and removing facts.

import { act } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, numberIn } from "./dom.js";
import { lines } from "./fields.js";
import { state } from "./state.js";
import { t } from "./words.js";

export function editFact(index, fact = state.facts[index]) {
  const count = state.facts.length;
  const question = el("input", { value: fact.question, required: true });
  const [answers, outdated] = [fact.answer, fact.outdated].map((values) => lines([values ?? []].flat(), 2));
  const turn = el("input", { type: "number", min: 1, max: state.turns.length, value: fact.turn });
  const body = [
    labelled(t("Question"), question),
    labelled(t("Answer, as it was said (other spellings on further lines)"), answers.node),
    fact.evidence && el("p.note", {}, t("Without an answer, these passages must all be present:"), " ", fact.evidence.join(" / ")),
    labelled(t("The turn where it was said (optional)"), turn),
    labelled(t("Values that it replaced (optional)"), outdated.node),
  ];
  openDialog(t("Track a fact"), body, {
    submit: () => act("track", { index, question: question.value, answers: answers.read(), turn: numberIn(turn), outdated: outdated.read() }),
    extra: index !== null && { label: t("Remove"), run: () => act("remove_fact", { index, of: count }) },
  });
}

let offer = null;

// Selecting words anywhere in a turn offers to track them.
document.addEventListener("selectionchange", () => {
  offer?.remove();
  const selection = getSelection();
  const answer = selection.toString().trim();
  const holder = answer && selection.anchorNode?.parentElement?.closest("#playground [data-turn]");
  if (!holder || !holder.contains(selection.focusNode)) return;
  const { left, bottom } = selection.getRangeAt(0).getBoundingClientRect();
  offer = button(t("Track this phrase"), () => editFact(null, { answer, turn: Number(holder.dataset.turn) }), {
    class: "primary offer",
    style: `left:${Math.min(left, innerWidth - 170)}px;top:${bottom + 6}px`,
    onmousedown: (event) => event.preventDefault(), // or the click would clear the selection first
  });
  document.getElementById("playground").append(offer);
});
