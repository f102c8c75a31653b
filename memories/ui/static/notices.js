// Whatever the visitor should know now: errors, loading, saving, and paid replays.

import { request, stop } from "./connection.js";
import { button, el, put } from "./dom.js";
import { shortName, t } from "./labels.js";
import { isLocal } from "./local_model.js";
import { showModel } from "./model.js";
import { emit, goTo, on, state } from "./state.js";

const NEWS_MILLISECONDS = 12_000;
const QUIET_SECONDS = 2; // a reply that comes sooner needs no notice

// A failure stays in view, whichever turn the lanes are showing.
function firstFailure() {
  const failures = state.lineup.map(({ id }) => {
    const { steps } = state.lanes[id];
    const index = steps.findIndex((step) => step.error);
    return index >= 0 && { turn: index + 1, error: steps[index].error };
  });
  return failures.filter(Boolean).sort((a, b) => a.turn - b.turn)[0];
}

// The lanes in which a stand-in has taken the place of a model's saved answer, and the first turn where one did.
function pastRecording() {
  const starts = state.lineup.map(({ id }) => state.lanes[id].steps.findIndex((step) => step.unrecorded) + 1);
  const lanes = starts.flatMap((turn, index) => (turn ? index + 1 : []));
  return lanes.length > 0 && { lanes: lanes.join(", "), turn: Math.min(...starts.filter(Boolean)) };
}

export function notices() {
  const node = el("div.notices", { id: "notices", role: "status" });
  const passing = { problem: null, news: null, offline: false, asking: false };
  let drawn = "";
  let waitingSince = null;
  let timer;

  const behind = () => state.lineup.some(({ id }) => state.lanes[id].steps.length < state.turns.length);

  function current() {
    const { embedder, unsaved, forked, deleted, unknown_lanes: unknown, paused, calls_asked: calls, connected, working } = state.status;
    const model = state.conversation?.model?.name;
    const free = isLocal(state.conversation?.model);
    const starting = state.status.local_model;
    const dismiss = (key) => [t("Dismiss"), () => emit(key, null)];
    const go = () => request("approve");
    const builtIn = [t("Use the built-in models"), () => request("disconnect")];
    const waited = waitingSince && Math.floor((Date.now() - waitingSince) / 1000);
    const failure = firstFailure();
    const past = model && !connected && pastRecording();
    const loading =
      embedder?.downloaded === null
        ? t("Loading the embedder.")
        : t("Downloading the embedder: {percent}%.", { percent: Math.round(100 * embedder?.downloaded) });
    return [
      passing.problem && ["bad", passing.problem, dismiss("problem")],
      passing.offline && ["bad", t("The server cannot be reached. Trying again…")],
      unsaved && ["bad", t("Not saving: the store cannot be reached. Carry on; it catches up when the store is back.")],
      forked && ["info", t("Another tab changed this conversation at the same moment, so this version is saved as a copy.")],
      deleted && [
        "ask",
        t("This conversation was deleted in another tab, and is no longer being saved."),
        [t("Save it as a copy"), () => request("save_copy")],
      ],
      unknown?.length > 0 && [
        "info",
        t("Opened without {lanes}: this server has no such memory. Start it with the plugin to have it back.", { lanes: unknown.join(", ") }),
      ],
      failure &&
        !working && [
          "bad",
          t("Turn {turn} failed: {error}", failure),
          [t("Retry"), () => request("retry")],
          [t("Go to turn {turn}", failure), () => goTo(failure.turn)],
        ],
      passing.news && ["info", passing.news, dismiss("news")],
      embedder?.error && ["bad", embedder.error, [t("Retry"), () => request("retry")]],
      embedder && !embedder.error && ["quiet", `${loading} ${t("The other lanes already work.")}`],
      calls && [
        "ask",
        free && !state.vocabulary.local?.zeroGpu
          ? t("This replay takes about {calls} calls to {model}. They are free, but can take a long time.", { calls, model })
          : t("This replay takes about {calls} calls to {model}.", { calls, model }),
        [t("Run it"), go],
        builtIn,
      ],
      paused && !calls && ["ask", free ? t("Stopped. The answers so far are kept.") : t("Stopped. What was paid for is kept."), [t("Continue"), go], builtIn],
      starting && starting.downloaded !== null && ["ask", [t("Downloading {model}…", { model }), " ", el("span.percent")], [t("Stop"), stop]],
      starting?.downloaded === null && !paused && ["ask", t("Loading {model}…", { model }), working ? [t("Stop"), stop] : builtIn],
      !starting && waited >= QUIET_SECONDS && ["ask", [t("Waiting for {model}…", { model }), " ", el("time")], [t("Stop"), stop]],
      model &&
        !connected && [
          past ? "ask" : "info",
          past
            ? t("The recording no longer applies to lane {lanes}, from turn {turn}. {model} is not connected, so the built-in models do the rest.", {
                ...past,
                model: shortName(model),
              })
            : t("{model} is not connected. Its saved answers are shown, and the built-in models do the rest.", { model: shortName(model) }),
          [t("Connect"), showModel],
        ],
    ].filter(Boolean);
  }

  function draw() {
    const { connected, working, paused } = state.status;
    waitingSince = connected && (passing.asking || (working && !paused && behind())) ? (waitingSince ?? Date.now()) : null;
    clearTimeout(timer);
    if (waitingSince && node.isConnected) timer = setTimeout(draw, 500);
    const all = current();
    if (drawn !== JSON.stringify(all))
      put(
        node,
        all.map(([tone, text, ...choices]) =>
          el(
            `div.notice.${tone}`,
            {},
            el("span", {}, text),
            choices.map(([label, run]) => button(label, run)),
          ),
        ),
      );
    drawn = JSON.stringify(all);
    // Only the numbers change, so that Stop stays under the pointer.
    node.querySelector(".percent")?.replaceChildren(`${Math.round(100 * state.status.local_model.downloaded)}%`);
    node.querySelector("time")?.replaceChildren(t("{count} s", { count: Math.floor((Date.now() - waitingSince) / 1000) }));
  }

  on("data", draw);
  for (const key of Object.keys(passing)) {
    on(key, (value) => {
      passing[key] = value;
      draw();
    });
  }
  on("problem", (problem) => problem && node.scrollIntoView({ block: "nearest" }));

  // News is about the conversation as it was then, and leaves by itself.
  let newsAbout, newsTimer;
  on("news", (news) => {
    clearTimeout(newsTimer);
    newsAbout = state.turns.at(-1);
    if (news) newsTimer = setTimeout(() => emit("news", null), NEWS_MILLISECONDS);
  });
  on("data", () => passing.news && newsAbout !== state.turns.at(-1) && emit("news", null));
  return node;
}
