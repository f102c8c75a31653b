// Tracking, editing and removing facts.

import { act } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, numberIn } from "./dom.js";
import { t } from "./labels.js";
import { lines } from "./setting_fields.js";
import { state } from "./state.js";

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

// Selecting words in a turn, or in a lane's reply, offers to track them.
document.addEventListener("selectionchange", () => {
  offer?.remove();
  const selection = getSelection();
  const answer = selection.toString().trim();
  /** @type {HTMLElement} */
  const holder = answer ? selection.anchorNode?.parentElement?.closest("#playground :is([data-turn], [data-reply])") : null;
  if (!holder?.contains(selection.focusNode)) return;
  // A reply only repeats the words, so the turn that said them is left for the server to find.
  const fact = "reply" in holder.dataset ? { answer, question: state.turns[state.turn - 1].user } : { answer, turn: Number(holder.dataset.turn) || null };
  const { left, bottom } = selection.getRangeAt(0).getBoundingClientRect();
  offer = button(t("Track this phrase"), () => editFact(null, fact), {
    class: "primary offer",
    style: `left:${Math.min(left, innerWidth - 170)}px;top:${bottom + 6}px`,
    onmousedown: (event) => event.preventDefault(), // or the click would clear the selection first
  });
  holder.closest("dialog, #playground").append(offer);
});
