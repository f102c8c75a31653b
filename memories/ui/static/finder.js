// What the finder made of the current question, and pointing it at the right turn.

import { act, request } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, put } from "./dom.js";
import { showModel } from "./model.js";
import { closestTo, state } from "./state.js";
import { t } from "./words.js";

const LISTED = 200;
const short = (text) => (text.length > 90 ? `${text.slice(0, 90)}…` : text);
const turnButton = (turn, text, onclick) => button([el("b", {}, `${turn}`), " ", short(text)], onclick, { class: "candidate", "data-points": turn });

// The finder runs once for all lanes, so any lane's reply tells what it found.
export function finderNote(number) {
  const step = state.lineup.map(({ id }) => state.lanes[id].steps[number - 1]).find(Boolean);
  const { outcome } = step?.reply ?? {};
  const pointed = state.turns[number - 1].answeredIn;
  const choose = (label) => number > 1 && button(label, () => showTurns(number), { class: "link" });
  if (pointed) return [t("You said that turn {turn} answers this.", { turn: pointed }), " ", choose(t("Change"))];
  if (outcome === "request") {
    const useModel = button(t("Use a real model"), showModel, { class: "link" });
    return [t("With no model, lanes can only quote the conversation."), " ", useModel, " ", choose(t("It was said earlier"))];
  }
  if (outcome === "unsure") {
    const closest = closestTo(step.reply).filter(({ turn }) => turn);
    if (number === 1) return [t("Nothing has been said yet that could answer this."), " ", button(t("Use a real model"), showModel, { class: "link" })];
    const buttons = closest.map(({ turn, text }) => turnButton(turn, text, () => request("point", { number, answered_in: turn })));
    const others = [choose(t("Another turn…")), button(t("Use a real model"), showModel, { class: "link" })];
    return [t("The finder is not sure. If a turn answers this, click it:"), el("span.buttons", {}, buttons, others)];
  }
  if (["held", "forgotten", "outdated"].includes(outcome)) {
    return [t("A finder, not a model, looked up the answer once. Each lane is checked for it below."), " ", choose(t("Wrong turn?"))];
  }
  return [t("Each lane answers from its own memory, below."), " ", outcome === "noted" && choose(t("Was that a question?"))];
}

function showTurns(number) {
  const list = el("div.rows.candidates");
  const search = el("input", { type: "search", "aria-label": t("Search the turns"), placeholder: t("Search the turns"), oninput: draw });
  const point = (turn) => attempt(() => act("point", { number, answered_in: turn }));
  function draw() {
    const earlier = state.turns.slice(0, number - 1).map((turn, index) => [index + 1, [turn.query ?? turn.user, turn.assistant].filter(Boolean).join(" → ")]);
    const matching = earlier.filter(([, text]) => text.toLowerCase().includes(search.value.trim().toLowerCase()));
    put(list, matching.slice(-LISTED).map(([turn, text]) => turnButton(turn, text, () => point(turn))));
  }
  const extra = state.turns[number - 1].answeredIn && { label: t("Leave it to the finder"), run: () => act("point", { number, answered_in: null }) };
  const { attempt } = openDialog(t("Which turn answers it?"), [search, list], { extra });
  draw();
}
