// The live page: puts the views together and connects them to the server.

import { allLogs } from "./all_logs.js";
import { stored } from "./browser_storage.js";
import { composer } from "./composer.js";
import { act, begin, connect, request, settled, watch } from "./connection.js";
import { button, el, ignoreRepeats, put } from "./dom.js";
import { editTurn } from "./edit_turn.js";
import { editFact } from "./facts.js";
import { finderLink } from "./finder_controls.js";
import { linkViews } from "./highlighting.js";
import { t } from "./labels.js";
import { contextLimit, laneMenu, stepper } from "./lane_controls.js";
import { lessonPanel } from "./lesson.js";
import { notices } from "./notices.js";
import { pricingControls } from "./pricing.js";
import { quiz } from "./quiz.js";
import { retention } from "./saved_chats.js";
import { applyTheme, headline, views } from "./shared_views.js";
import { stage } from "./stage.js";
import { emit, on, startOver, state } from "./state.js";
import { followWork, keepWork, loadWork, own } from "./tab_state.js";
import { isPlaying, pause, playUntilTouched } from "./timeline.js";
import { toolbar } from "./toolbar.js";
import { showTurns } from "./turn_dialog.js";

export async function start(root, server) {
  root.closest(".gradio-container")?.classList.add("has-playground");
  applyTheme(root);
  const resumes = loadWork();
  const isFirstVisit = resumes && !stored("localStorage", "visitor");
  connect(server, resumes);
  linkViews(root);
  ignoreRepeats(root);
  await open(root, own.language, isFirstVisit).catch((error) => put(root, el("p.problem", {}, error.message)));
}

const editing = {
  editTurn,
  finderLink,
  laneMenu,
  stepper,
  explain: (index, number, turn, call) => act("explain", { index, number, turn, call }),
  retry: () => button(t("Retry"), () => request("retry")),
};

async function open(root, language, isFirstVisit = false) {
  const vocabulary = await begin(language);
  startOver(vocabulary);
  keepWork({ language });
  followWork(isPlaying);
  function switchLanguage(other) {
    stored("localStorage", "language", other);
    open(root, other).catch((error) => emit("problem", error.message));
  }
  const lessons = lessonsOnThePage();
  const quizzing = quiz();
  const { bar, panels, pictures } = views({
    facts: { edit: editFact, quiz: quizzing.ask, addButton: () => button(t("Track a fact"), () => editFact(null, {})) },
    quiz: quizzing.node,
    logs: allLogs(),
    contextLimit: contextLimit(),
    pricing: pricingControls(),
    sweep: {
      start: () => request("sweep"),
      stop: () => request("stop_sweep"),
      open: (memory) => request("add_lane", { memory }).then(() => root.scrollIntoView()),
    },
  });
  const showAllTurns = () => showTurns({ first: 1, last: state.turns.length }, editing);
  const top = toolbar({ openLesson: lessons.open, switchLanguage, showAllTurns, pictures });
  put(
    root,
    el("div.screen", {}, top, headline(), lessons.node, notices(), stage(editing), composer(), bar),
    panels,
    el("p.credits.note", {}, t("Tokens counted with {tokenizer}.", vocabulary), " ", retention()),
  );
  emit("problem", vocabulary.problem);
  let toPlay = isFirstVisit;
  on("data", () => {
    if (toPlay) playUntilTouched();
    toPlay = false;
  });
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
    if (!again) return;
    await settled(); // choosing the same lesson starts it afresh
    shown = null;
    watch();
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
