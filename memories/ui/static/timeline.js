// Play, pause, step and scrub, and the turn that the timeline is on.

import { button, el, put } from "./dom.js";
import { goTo, on, state } from "./state.js";
import { t } from "./words.js";

let timer = 0;
let showPlaying = () => {};

export function pause() {
  clearInterval(timer);
  timer = 0;
  showPlaying();
}

export function play() {
  pause();
  if (state.turn >= state.turns.length) goTo(1);
  const stride = Math.ceil(state.turns.length / 250);
  const pace = Math.max(40, Math.min(900, 10000 / state.turns.length));
  timer = setInterval(() => {
    goTo(state.turn + stride);
    if (state.turn >= state.turns.length) pause();
  }, pace);
  showPlaying();
}

const toggle = () => (timer ? pause() : play());

function move(turn) {
  pause();
  goTo(turn);
}

document.addEventListener("keydown", (event) => {
  const taken = event.target.closest("input, textarea, select, dialog, .scrolls");
  if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const keys = {
    ArrowLeft: () => move(state.turn - 1),
    ArrowRight: () => move(state.turn + 1),
    " ": event.target.closest("button, summary, a") ? null : toggle,
  };
  if (keys[event.key]) {
    event.preventDefault();
    keys[event.key]();
  }
});

export function timeline(...controls) {
  const slider = el("input", {
    type: "range",
    id: "timeline",
    min: 1,
    "aria-label": t("Turn"),
    oninput: () => move(Number(slider.value)),
    onkeydown: (event) => event.key === " " && (event.preventDefault(), toggle()),
  });
  const playing = button("", toggle, { class: "play", title: t("Space plays; the arrow keys step") });
  const position = el("span.position");
  showPlaying = () => put(playing, timer ? t("Pause") : t("Play"));
  pause();
  on("turn", () => {
    slider.max = Math.max(state.turns.length, 1);
    slider.value = state.turn;
    put(position, t("Turn {turn} of {count}", { turn: state.turn, count: state.turns.length }));
  });
  const step = (sign, by, label) => button(sign, () => move(state.turn + by), { "aria-label": label, class: "step" });
  return el(
    "div.timeline",
    {},
    el("div.transport", {}, step("‹", -1, t("Previous turn")), playing, step("›", 1, t("Next turn")), slider, position),
    controls,
  );
}

export function toolLines(tools) {
  return tools.map(([request, result]) => el("p.tool", {}, `${request} → ${result}`));
}

// A recorded reply is the same for every lane, so it is shown once, here.
export function currentTurn(editing) {
  const said = el("div.said.scrolls", { tabindex: 0, role: "region", "aria-label": t("This turn") });
  const card = el("div.current", { id: "current" }, said, editing?.button);
  on("turn", () => {
    const turn = state.turns[state.turn - 1];
    card.classList.toggle("empty", !turn);
    if (!turn) return put(said, el("p.note", {}, t("Tell it your name, add some small talk, then ask “What's my name?”")));
    said.dataset.turn = state.turn;
    const reply = turn.assistant ?? el("span.note", {}, editing?.note(state.turn) ?? t("Each lane answers from its own memory, below."));
    return put(
      said,
      el("div", {}, el("b", {}, t("User"), turn.at && el("time", {}, turn.at)), el("p.user", {}, turn.query ?? turn.user)),
      el("div", {}, el("b", {}, turn.assistant ? t("Recorded reply") : t("Reply")), toolLines(turn.tools ?? []), el("p", {}, reply)),
    );
  });
  return card;
}
