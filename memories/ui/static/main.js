// The live page: puts the views together and connects them to the server.

import { charts } from "./charts.js";
import { composer } from "./composer.js";
import { act, begin, connect, request, settled, watch } from "./connection.js";
import { button, el, ignoreRepeats, put } from "./dom.js";
import { editFact } from "./facts.js";
import { finderNote } from "./finder.js";
import { digest, lanes } from "./lanes.js";
import { lessonPanel } from "./lesson.js";
import { linkViews } from "./linking.js";
import { forgettingMap } from "./map.js";
import { notices } from "./notices.js";
import { quiz } from "./quiz.js";
import { retention } from "./saved.js";
import { scoreboard } from "./scoreboard.js";
import { emit, on, startOver, state } from "./state.js";
import { stored } from "./storage.js";
import { sweep } from "./sweep.js";
import { currentTurn, pause, timeline } from "./timeline.js";
import { toolbar } from "./toolbar.js";
import { editTurn, transcript } from "./transcript.js";
import { budgetSwitch, contextLimit, laneAdder, laneEditing } from "./tuning.js";
import { t } from "./words.js";
import { followWork, keepWork, loadWork, own } from "./work.js";

export async function start(root, server) {
  const theme = stored("localStorage", "theme");
  if (theme) document.body.classList.toggle("dark", theme === "dark");
  connect(server, loadWork());
  linkViews(root);
  ignoreRepeats(root);
  await open(root, own.language).catch((error) => put(root, el("p.problem", {}, error.message)));
}

async function open(root, language) {
  const welcome = await begin(language);
  startOver(welcome);
  keepWork({ language });
  followWork();
  function switchLanguage(other) {
    stored("localStorage", "language", other);
    open(root, other).catch((error) => emit("problem", error.message));
  }
  const lessons = lessonsOnThePage();
  const quizzing = quiz();
  const factEditing = { edit: editFact, quiz: quizzing.ask, addButton: () => button(t("Track a fact"), () => editFact(null, {})) };
  const sweeping = {
    start: () => request("sweep"),
    stop: () => request("stop_sweep"),
    open: (memory) => request("add_lane", { memory }).then(() => root.scrollIntoView()),
  };
  put(
    root,
    toolbar(lessons.open, switchLanguage),
    lessons.node,
    el(
      "div.stage",
      {},
      el("h2.unseen", {}, t("Lanes")),
      timeline(budgetSwitch(), laneAdder()),
      currentTurn({ button: button(t("Edit"), () => editTurn(state.turn)), note: finderNote }),
      digest(),
      lanes(laneEditing),
      composer(),
    ),
    forgettingMap(factEditing),
    quizzing.node,
    charts(contextLimit()),
    scoreboard(),
    sweep(sweeping),
    transcript(),
    el("div.credits.note", {}, t("Tokens counted with {tokenizer}.", { tokenizer: welcome.tokenizer }), " ", retention()),
    notices(),
  );
  emit("problem", welcome.problem);
  watch();
}

function lessonsOnThePage() {
  const panel = lessonPanel();
  let shown = null;

  async function open(name) {
    pause();
    Object.assign(state, { turn: 1, following: false });
    const again = name === shown;
    await request("open_lesson", { name });
    if (again) settled().then(() => ((shown = null), watch())); // choosing the same lesson starts it afresh
  }

  on("data", async () => {
    const progress = state.work.lesson;
    const name = progress?.name ?? null;
    if (name === shown) return;
    shown = name;
    const names = Object.keys(state.vocabulary.lessons);
    const following = names[names.indexOf(name) + 1];
    const lesson = name && (await request("lesson_text"));
    if (name && !lesson) shown = null; // it is asked for again with the next news
    panel.show(lesson && { ...lesson, title: `${names.indexOf(name) + 1}. ${lesson.title}` }, progress, {
      predict: (guess) => act("predict", { guess }),
      result: () => act("lesson_result"),
      check: () => settled().then(() => act("check_challenge")),
      leave: () => request("leave_lesson"),
      next: following && (() => open(following)),
    });
  });
  return { node: panel.node, open };
}
