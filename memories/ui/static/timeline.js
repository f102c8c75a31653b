// Play, pause, step and scrub.

import { button, el, isOurs, put } from "./dom.js";
import { t } from "./labels.js";
import { goTo, on, state } from "./state.js";

const PLAY_MILLISECONDS = 10_000;

let timer = 0;
let showPlaying = () => {};

export const isPlaying = () => timer !== 0;

export function pause() {
  clearInterval(timer);
  timer = 0;
  showPlaying();
}

export function play() {
  pause();
  if (state.turn >= state.turns.length) goTo(1);
  const stride = Math.ceil(state.turns.length / 250);
  const pace = Math.max(40, Math.min(900, PLAY_MILLISECONDS / state.turns.length));
  timer = setInterval(() => {
    goTo(state.turn + stride);
    if (state.turn >= state.turns.length) pause();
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
    ArrowLeft: () => move(state.turn - 1),
    ArrowRight: () => move(state.turn + 1),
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
  showPlaying = () => {
    playing.setAttribute("aria-label", timer ? t("Pause") : t("Play the conversation"));
    playing.classList.toggle("playing", isPlaying());
  };
  pause();
  on("turn", () => {
    slider.max = Math.max(state.turns.length, 1);
    slider.value = state.turn;
    put(position, t("Turn {turn} of {count}", { turn: state.turn, count: state.turns.length }));
  });
  return el("div.timeline", {}, playing, slider, position);
}
