// What the finder made of the current question, and pointing it at the right turn.

import { act, request } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, put } from "./dom.js";
import { t } from "./labels.js";
import { showModel } from "./model.js";
import { closestTo, state, stepAt } from "./state.js";

const LISTED = 200;
const short = (text) => (text.length > 90 ? `${text.slice(0, 90)}…` : text);
const turnButton = (turn, text, onclick) =>
  button([el("b", {}, `${turn}`), " ", short(text)], onclick, { class: "candidate", "data-points": turn, title: text });

// A way to correct the finder, where it was the finder that answered.
export function finderLink(number) {
  const outcome = stepAt(number)?.reply?.outcome;
  const pointed = state.turns[number - 1].answeredIn;
  const labels = { noted: t("Was that a question?"), request: t("It was said earlier"), unsure: t("Which turn answers it?"), overview: null };
  const found = outcome in labels ? labels[outcome] : outcome && t("Looked up without an LLM. Correct it");
  const label = pointed ? t("You said that turn {turn} answers this.", { turn: pointed }) : found;
  return label && number > 1 ? button(label, () => showTurns(number), { class: "link" }) : null;
}

// What to do when the finder could not answer, or null.
export function finderOffer(number) {
  const reply = stepAt(number)?.reply;
  const closest = closestTo(reply).filter(({ turn }) => turn);
  if (reply?.outcome === "unsure" && closest.length) {
    const point = (turn) => () => request("point", { number, answered_in: turn });
    return [el("span.note", { "data-asked": number }, t("Is it one of these?")), ...closest.map(({ turn, text }) => turnButton(turn, text, point(turn)))];
  }
  if (reply?.outcome !== "request") return null;
  return [el("span.note", {}, t("With no model, lanes can only quote the conversation.")), button(t("Use a real model"), showModel, { class: "link" })];
}

function showTurns(number) {
  const list = el("div.rows.candidates");
  const search = el("input", { type: "search", "aria-label": t("Search the turns"), placeholder: t("Search the turns"), oninput: draw });
  const point = (turn) => attempt(() => act("point", { number, answered_in: turn }));
  function draw() {
    const earlier = state.turns.slice(0, number - 1).map((turn, index) => [index + 1, [turn.query ?? turn.user, turn.assistant].filter(Boolean).join(" → ")]);
    const matching = earlier.filter(([, text]) => text.toLowerCase().includes(search.value.trim().toLowerCase()));
    put(
      list,
      matching.slice(-LISTED).map(([turn, text]) => turnButton(turn, text, () => point(turn))),
    );
  }
  const extra = state.turns[number - 1].answeredIn && { label: t("Leave it to the finder"), run: () => act("point", { number, answered_in: null }) };
  const { attempt } = openDialog(t("Which turn answers it?"), [search, list], { extra });
  draw();
}
