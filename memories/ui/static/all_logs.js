// Every conversation of the visitor's file at once: totals, a recommendation, and the worst chats.

import { showPicker } from "./chat_picker.js";
import { followTheEnd } from "./composer.js";
import { act, arrived } from "./connection.js";
import { button, el, labelled, numberIn, pageWidth, put, section } from "./dom.js";
import { showImport } from "./files.js";
import { laneBadge, share, t } from "./labels.js";
import { asked, pointTable, recallPlot } from "./recall_plot.js";
import { recommendation } from "./recommendation.js";
import { showOnStage, state, whenShown } from "./state.js";
import { frontierView } from "./sweep.js";

export function allLogs() {
  const problem = el("p.problem", { role: "alert" });
  const attempt = (work) => () => {
    put(problem);
    work().catch((error) => put(problem, error.message).scrollIntoView({ block: "nearest" }));
  };
  const bar = el("input", { type: "number", min: 0, max: 100, step: "any", placeholder: "100" });
  const start = (run) => attempt(async () => bar.reportValidity() && act("run_all", { run, numbers: state.logs.numbers, percent: numberIn(bar) }));
  const about = el("p.note");
  const file = el(
    "div.buttons",
    {},
    button(t("Choose a conversation"), attempt(showPicker)),
    button(
      t("Forget the file"),
      attempt(() => act("forget_file")),
    ),
  );
  const importing = button(t("Import a file"), showImport, { class: "primary" });
  const runs = el(
    "div.buttons.runs",
    {},
    labelled(t("Recall to reach, in %"), bar),
    button(t("Compare the lanes"), start("compare"), { class: "primary" }),
    button(t("Try every memory"), start("sweep")),
  );
  const [meter, doing] = [el("progress", { max: 100, "aria-label": t("Progress") }), el("span")];
  const stop = attempt(() => act("stop_all"));
  const progress = el("div.buttons", {}, meter, doing, button(t("Stop"), stop));
  const results = { sweep: el("div.rows", { id: "logs-sweep" }), compare: el("div.rows", { id: "logs-compare" }) };
  const top = el("div.line", {}, about, file, importing);
  const node = section("logs", t("All your logs at once"), top, runs, progress, problem, results.sweep, results.compare);
  const drawn = {};

  const openFailure = ({ chat, turn, call }) =>
    attempt(async () => {
      followTheEnd();
      await act("pick_chat", { number: chat, as_compared: true });
      await arrived();
      showOnStage(turn, call - 1);
    });
  const addLane = (memory) =>
    attempt(async () => {
      await act("add_lane_for_all", { memory });
      showOnStage(state.turn);
    })();

  function draw() {
    const { logs } = state;
    const running = [logs?.compare, logs?.sweep].find((run) => run && !run.done);
    [file.hidden, importing.hidden, runs.hidden, progress.hidden] = [!logs, Boolean(logs), !logs || Boolean(running), !running];
    put(about, logs ? describe(logs) : t("Import a file of conversations or agent logs, and see which memory does best over all of them."));
    const earlierBar = (logs?.sweep ?? logs?.compare)?.min_recall;
    if (!("compare" in drawn) && earlierBar) bar.value = Number((100 * earlierBar).toFixed(6));
    if (running) {
      meter.value = running.percent;
      put(doing, t("Going through {count} conversation(s): {percent}%", { count: running.chats, percent: running.percent }));
    }
    for (const [run, view] of Object.entries({ compare: (result) => totals(result, openFailure), sweep: (result) => everyMemory(result, addLane) })) {
      const result = logs?.[run]?.done ? logs[run] : null;
      // Drawn again only when it changes, so that focus and open lists stay.
      const key = JSON.stringify([result, pageWidth()]);
      if (drawn[run] !== key) put(results[run], result && (result.problem ? el("p.problem", {}, result.problem) : view(result)));
      drawn[run] = key;
    }
    // The latest run stands first, under the button that started it.
    if (running) problem.after(results[running === logs.sweep ? "sweep" : "compare"]);
  }

  whenShown(node, draw);
  return node;
}

function describe({ chats, readable, numbers }) {
  return [
    t("Your file of {count} conversations is kept in memory for this tab.", { count: chats }),
    readable < chats && t("{count} cannot be read.", { count: chats - readable }),
    numbers && t("You chose {count} of them.", { count: numbers.length }),
    t("A run uses your lanes and prices and the built-in models, so it costs nothing."),
  ]
    .filter(Boolean)
    .join(" ");
}

const caution = ({ min_recall: bar }) => [
  bar === null && [t("The bar is that every need is met."), " "],
  t("A need is met when its value is in the prompt. Test the answers on your own agent too."),
];
const errors = (lanes) => lanes.map(({ memory, error }) => error && el("p.problem", {}, t("{part}: {why}", { part: memory, why: error })));

function totals(result, openFailure) {
  const { chats, lanes, points } = result;
  const specs = lanes.map((lane) => lane.memory);
  const name = ({ memory }) => el("span.chip", {}, laneBadge(specs.indexOf(memory)), memory);
  const misses = [t("Chats with a miss"), ({ memory }) => share(lanes[specs.indexOf(memory)].chats_with_misses, chats)];
  const figures = points.length > 0 && [
    asked(points[0]) > 0 && recallPlot(result, { lanes: specs }),
    pointTable(t("Memory"), points, result.pricing, name, asked(points[0]) > 0 ? [misses] : []),
  ];
  const worst = lanes
    .filter((lane) => lane.worst.length > 0)
    .map((lane) =>
      el(
        "section.worst",
        {},
        el("h4", {}, name(lane)),
        lane.worst.map((failure) => failureRow(failure, openFailure(failure))),
      ),
    );
  return [
    el("h3", {}, t("The lanes, over {count} conversation(s)", { count: chats })),
    errors(lanes),
    recommendation(result, caution(result)),
    figures && el(figures[0] ? "div.pair.recall" : "div", {}, figures),
    worst.length > 0 && [el("h3", {}, t("The worst chats. Click one to see the moment it failed.")), el("div.worst-lists", {}, worst)],
  ];
}

function failureRow({ chat, title, missed, asked: count, reason }, open) {
  const heading = el("span.words", {}, el("b", {}, `#${chat} `, t("missed {missed} of {count}", { missed, count })), " ", el("span.note", {}, title));
  const parts = reason.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
  return button([heading, el("span", {}, parts)], open);
}

function everyMemory(result, addLane) {
  const { chats, lanes, dropped } = result;
  const reasons = dropped.map(({ memory, reason }) => el("li", {}, t("{part}: {why}", { part: memory, why: reason })));
  const summary = t("{count} setting(s) could not win, and stopped early", { count: dropped.length });
  return [
    el("h3", {}, t("Every memory, over {count} conversation(s)", { count: chats })),
    errors(lanes),
    recommendation(result, caution(result)),
    frontierView(result, addLane),
    dropped.length > 0 && el("details", {}, el("summary", {}, summary), el("ul.note", {}, reasons)),
  ];
}
