// The live page: puts the views together and connects them to the server.

import { currentWishes, followInAddressBar, wishesAtStart } from "./address.js";
import { charts } from "./charts.js";
import { composer } from "./composer.js";
import { act, begin, connect, request, settled, stored, watch } from "./connection.js";
import { button, el, put } from "./dom.js";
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
import { sweep } from "./sweep.js";
import { currentTurn, pause, timeline } from "./timeline.js";
import { toolbar } from "./toolbar.js";
import { editTurn, transcript } from "./transcript.js";
import { budgetSwitch, contextLimit, laneAdder, laneEditing } from "./tuning.js";
import { t } from "./words.js";

export async function start(root, server) {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("lang") ?? stored("localStorage", "language") ?? navigator.language;
  const theme = stored("localStorage", "theme");
  if (theme) document.body.classList.toggle("dark", theme === "dark");
  const turn = Number(query.get("turn")) || (query.has("lesson") && !query.has("lane") ? 1 : 0);
  Object.assign(state, { turn, following: !turn });
  connect(server, currentWishes);
  linkViews(root);
  await open(root, wanted.startsWith("zh") ? "zh" : "en", wishesAtStart()).catch((error) => put(root, el("p.problem", {}, error.message)));
}

async function open(root, language, wishes) {
  const welcome = await begin(language, wishes);
  startOver(welcome);
  function switchLanguage(other) {
    stored("localStorage", "language", other);
    open(root, other, currentWishes()).catch((error) => emit("problem", error.message));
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
  followInAddressBar();
  emit("problem", welcome.problem);
  watch();
}

function lessonsOnThePage() {
  const panel = lessonPanel();
  let shown = null;

  async function open(name) {
    pause();
    Object.assign(state, { turn: 1, following: false });
    await request("open_lesson", { name });
    shown = null; // choosing the same lesson starts it again
    watch();
  }

  on("data", async () => {
    const name = state.status.lesson;
    if (name === shown) return;
    shown = name;
    const names = Object.keys(state.vocabulary.lessons);
    const following = names[names.indexOf(name) + 1];
    const lesson = name && (await request("lesson_text"));
    panel.show(lesson && { ...lesson, title: `${names.indexOf(name) + 1}. ${lesson.title}` }, {
      result: () => act("lesson_result"),
      check: () => settled().then(() => act("check_challenge")),
      next: following && (() => open(following)),
    });
  });
  return { node: panel.node, open };
}
