// The address bar always holds a link to this view. status.py decides what may go into it.

import { stored } from "./connection.js";
import { on, state } from "./state.js";

export function wishesFrom(search) {
  const query = new URLSearchParams(search);
  const wishes = Object.fromEntries(["scenario", "lesson", "budget", "limit"].map((key) => [key, query.get(key)]));
  return { ...wishes, lanes: query.getAll("lane") };
}

export function currentWishes() {
  const { saved, link, scenario, lesson } = state.status;
  return { ...wishesFrom(link ?? location.search), saved, blank: link !== undefined && !scenario && !lesson };
}

// A reload comes back to the visitor's own conversation, which a link never names.
export function wishesAtStart() {
  const [search, saved] = JSON.parse(stored("sessionStorage", "open") ?? "[]");
  return { ...wishesFrom(location.search), saved: search === location.search ? saved : null };
}

export function link() {
  const { link: query, scenario, lesson } = state.status;
  const turn = (scenario || lesson) && !state.following ? `&turn=${state.turn}` : "";
  return `${location.origin}${location.pathname}?${query}${turn}&lang=${state.vocabulary.language}`;
}

export function followInAddressBar() {
  let timer;
  function write() {
    if (link() !== location.href) history.replaceState(null, "", link());
    stored("sessionStorage", "open", JSON.stringify([location.search, state.status.saved]));
  }
  on("data", write);
  on("turn", () => {
    clearTimeout(timer);
    timer = setTimeout(write, 250);
  });
}
