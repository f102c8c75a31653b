// The one description of this tab's work. The server describes the conversation, lanes, settings,
// model and lesson (session_state.py); the browser adds its own part, and keeps the whole for the tab's life.

import { stored } from "./browser_storage.js";
import { on, state } from "./state.js";

const LINK = ["scenario", "lesson", "shared", "blank", "lane", "budget", "limit", "guess", "revealed", "turn"];

// The turn is null while the view follows the end. The address is the model's; a key is never here.
export const own = { language: null, turn: null, draft: "", provider: "", address: "" };
let described = {};

export const currentWork = () => described;

function fromLink(query) {
  const number = (key) => (query.has(key) ? Number(query.get(key)) : null);
  const lesson = query.has("lesson") ? { name: query.get("lesson"), guess: number("guess"), revealed: query.has("revealed") } : null;
  const settings = { lanes: query.has("lane") && query.getAll("lane"), budget: query.get("budget"), context_limit: query.get("limit") };
  own.turn = number("turn") || (lesson && !lesson.revealed ? 1 : null);
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value));
  return { scenario: query.get("scenario"), shared: query.get("shared"), blank: query.has("blank"), lesson, settings: given };
}

// Returns whether the tab goes on with its own work. A link is followed once, and then leaves the address bar.
export function loadWork() {
  const query = new URLSearchParams(location.search);
  const isLink = LINK.some((key) => query.has(key));
  const kept = JSON.parse(stored("sessionStorage", "work") || "{}");
  Object.assign(own, kept.own);
  described = isLink ? fromLink(query) : (kept.described ?? {});
  own.language = query.get("lang") ?? own.language ?? stored("localStorage", "language") ?? navigator.language;
  own.language = own.language.startsWith("zh") ? "zh" : "en";
  Object.assign(state, { turn: own.turn ?? 0, following: own.turn === null });
  keepWork();
  for (const key of [...LINK, "lang"]) query.delete(key);
  history.replaceState(null, "", `${location.pathname}${query.size ? `?${query}` : ""}`);
  return !isLink;
}

export function keepWork(changes = {}) {
  Object.assign(own, changes);
  stored("sessionStorage", "work", JSON.stringify({ described, own }));
}

export function followWork(isPlaying) {
  on("data", () => {
    described = state.work;
  });
  on("turn", (dragging) => dragging || isPlaying() || keepWork({ turn: state.following ? null : state.turn }));
}
