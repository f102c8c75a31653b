// Whatever the visitor should know now: errors, loading, saving, and paid replays.

import { request } from "./connection.js";
import { button, el, put } from "./dom.js";
import { showModel } from "./model.js";
import { on, state } from "./state.js";
import { t } from "./words.js";

export function notices() {
  const node = el("div.notices", { id: "notices", role: "status" });
  const passing = { problem: null, news: null, offline: false };
  let drawn = "";

  function current() {
    const { embedder, unsaved, forked, paused, calls_asked: calls, connected, working } = state.status;
    const model = state.conversation?.model?.name;
    const dismiss = (key) => [t("Dismiss"), () => ((passing[key] = null), draw())];
    const go = () => request("approve");
    const builtIn = [t("Use the built-in models"), () => request("disconnect")];
    const behind = state.lineup.some(({ id }) => state.lanes[id].steps.length < state.turns.length - 1);
    const loading = embedder?.downloaded === null ? t("Loading the embedder.") : t("Downloading the embedder: {percent}%.", { percent: Math.round(100 * embedder?.downloaded) });
    return [
      passing.problem && ["bad", passing.problem, dismiss("problem")],
      passing.offline && ["bad", t("The server cannot be reached. Trying again…")],
      unsaved && ["bad", t("Not saving: the store cannot be reached. Carry on; it catches up when the store is back.")],
      forked && ["info", t("Another tab changed this conversation at the same moment, so this version is saved as a copy.")],
      passing.news && ["info", passing.news, dismiss("news")],
      embedder?.error && ["bad", embedder.error, [t("Retry"), () => request("retry")]],
      embedder && !embedder.error && ["quiet", `${loading} ${t("The other lanes already work.")}`],
      calls && ["ask", t("This replay takes about {calls} calls to {model}.", { calls, model }), [t("Run it"), go], builtIn],
      paused && !calls && ["ask", t("Stopped. What was paid for is kept."), [t("Continue"), go], builtIn],
      connected && working && behind && !paused && ["ask", t("Replaying with {model}…", { model }), [t("Stop"), () => request("stop")]],
      model && !connected && ["info", t("{model} is not connected. Its saved answers are shown, and the built-in models do the rest.", { model }), [t("Connect"), showModel]],
    ].filter(Boolean);
  }

  function draw() {
    const all = current();
    if (drawn === JSON.stringify(all)) return;
    drawn = JSON.stringify(all);
    put(node, all.map(([tone, text, ...choices]) => el(`div.notice.${tone}`, {}, el("span", {}, text), choices.map(([label, run]) => button(label, run)))));
  }

  on("data", draw);
  for (const key of Object.keys(passing)) on(key, (value) => ((passing[key] = value), draw()));
  return node;
}
