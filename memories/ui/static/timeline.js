// Play, pause, step and scrub.

import { button, el, isOurs, put } from "./dom.js";
import { t } from "./labels.js";
import { callOnStage, callStarts, goTo, on, state } from "./state.js";

const PLAY_MILLISECONDS = 10_000;
const MOST_STEPS = 250;

let timer = 0;
let showPlaying = () => {};

export const isPlaying = () => timer !== 0;

export function pause() {
  clearInterval(timer);
  timer = 0;
  showPlaying();
}

const callsIn = (turn) => callStarts(turn).length;

// To the next or the previous model call, which may be in another turn.
function stepCall(by) {
  const [call, turn] = [callOnStage() + by, state.turn + by];
  if (call >= 0 && call < callsIn(state.turn)) goTo(state.turn, call);
  else if (turn >= 1 && turn <= state.turns.length) goTo(turn, by > 0 ? 0 : callsIn(turn) - 1);
}

function moveCall(by) {
  pause();
  stepCall(by);
}

export function play() {
  pause();
  // A short conversation plays call by call, and a long one by turns.
  const calls = state.turns.reduce((sum, _, index) => sum + callsIn(index + 1), 0);
  const byCalls = calls <= MOST_STEPS;
  if (state.turn >= state.turns.length) goTo(1, byCalls ? 0 : null);
  const pace = Math.max(40, Math.min(900, PLAY_MILLISECONDS / (byCalls ? calls : state.turns.length)));
  timer = setInterval(() => {
    if (byCalls) stepCall(1);
    else goTo(state.turn + Math.ceil(state.turns.length / MOST_STEPS));
    if (state.turn < state.turns.length || (byCalls && callOnStage() < callsIn(state.turn) - 1)) return;
    pause();
    state.call = null;
  }, pace);
  showPlaying();
}

// Plays the conversation for someone who has just arrived, until they do anything at all.
export function playUntilTouched() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const listening = new AbortController();
  function stop(event) {
    listening.abort();
    const toggles = event.type === "keydown" ? event.key === " " : event.type === "pointerdown" && event.target.closest?.(".play");
    if (!toggles) pause(); // those pause it by themselves
  }
  for (const type of ["pointerdown", "keydown", "wheel", "input"]) addEventListener(type, stop, { capture: true, passive: true, signal: listening.signal });
  play();
}

const toggle = () => (timer ? pause() : play());

export function move(turn) {
  pause();
  goTo(turn);
}

document.addEventListener("keydown", (event) => {
  if (!isOurs(event, "input:not(#timeline), textarea, select, dialog, .scrolls") || event.altKey || event.ctrlKey || event.metaKey) return;
  const run = {
    ArrowLeft: () => (event.shiftKey ? moveCall(-1) : move(state.turn - 1)),
    ArrowRight: () => (event.shiftKey ? moveCall(1) : move(state.turn + 1)),
    " ": isOurs(event, "button, summary, a") && toggle,
  }[event.key];
  if (!run) return;
  event.preventDefault();
  run();
});

export function timeline() {
  const slider = el("input", { type: "range", id: "timeline", min: 1, "aria-label": t("Turn"), oninput: () => move(Number(slider.value)) });
  const playing = button("", toggle, { class: "play", title: t("Space plays; the arrow keys step") });
  const position = el("span.position");
  const call = el("span");
  const stepButton = (by, text, label) => button(text, () => moveCall(by), { class: "step", "aria-label": label, title: label });
  const calls = el(
    "span.quick",
    { id: "calls", hidden: true },
    stepButton(-1, "‹", t("Previous model call (Shift ←)")),
    call,
    stepButton(1, "›", t("Next model call (Shift →)")),
  );
  on("data", () => {
    calls.hidden = !state.turns.some((turn) => turn.tools);
  });
  showPlaying = () => {
    playing.setAttribute("aria-label", timer ? t("Pause") : t("Play the conversation"));
    playing.classList.toggle("playing", isPlaying());
  };
  pause();
  on("turn", () => {
    slider.max = Math.max(state.turns.length, 1);
    slider.value = state.turn;
    put(position, t("Turn {turn} of {count}", { turn: state.turn, count: state.turns.length }));
    if (!calls.hidden) put(call, t("Call {call} of {count}", { call: callOnStage() + 1, count: callsIn(state.turn) }));
  });
  return el("div.timeline", {}, playing, slider, calls, position);
}
