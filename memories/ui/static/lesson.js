// A lesson: predict, watch, read why, then a challenge.

import { button, el, onPhone, put } from "./dom.js";
import { t } from "./labels.js";
import { emit, goTo, on, state } from "./state.js";
import { currentWork } from "./tab_state.js";
import { move, play } from "./timeline.js";

// It is drawn from the learner's progress, {guess, revealed, solved}, which `coach` keeps.
// `coach` has predict(guess) and result(), then `live`, an address, or on the live page check(), leave() and next.
export function lessonPanel() {
  const node = el("section.lesson", { id: "lesson", hidden: true, "aria-label": t("Lesson") });
  setPhase(null);
  let whenPlayed = null;
  let whenOnline = null;
  let lineup;
  let linked = currentWork().lesson?.name;
  on("data", () => {
    if (lineup !== state.lineup) node.querySelector(".feedback.checked:not(:has(.solved))")?.replaceChildren();
    lineup = state.lineup;
  });
  on("turn", () => state.turn === state.turns.length && whenPlayed?.());
  on("offline", (offline) => offline || whenOnline?.());

  function show(lesson, progress, coach) {
    node.hidden = !lesson;
    [whenPlayed, whenOnline] = [null, null];
    setPhase(lesson ? "watch" : null);
    put(node);
    // A link to a merged lesson opens another, and its turn would give that one's result away.
    if (lesson && linked && linked !== progress.name) goTo(1);
    linked = null;
    if (!lesson) return;
    const [left, right] = [el("div.scrolls", { tabindex: 0 }), el("div.scrolls", { tabindex: 0, "aria-live": "polite" })];
    const title = el("h2", { tabindex: -1 }, lesson.title);
    const leave = coach.leave && button("×", coach.leave, { class: "icon leave", title: t("Leave the lesson"), "aria-label": t("Leave the lesson") });
    put(node, put(left, title, el("p", {}, lesson.intro)), right, leave);
    let { guess } = progress;
    if (guess === null || !(guess in lesson.options)) ask();
    else if (progress.revealed) reveal();
    else watch();

    function ask(problem) {
      setPhase("predict");
      const options = lesson.options.map((text, index) => button(text, () => predict(index), { class: "option" }));
      put(right, el("p", {}, el("b", {}, t("Predict:"), " "), lesson.question), el("div.buttons", {}, options), el("p.problem", {}, problem));
    }

    async function predict(index) {
      try {
        await coach.predict(index);
      } catch (error) {
        return ask(error.message);
      }
      guess = index;
      setPhase("watch");
      goTo(1);
      watch();
      right.querySelector("button").focus();
      if (onPhone()) right.scrollIntoView(); // or the lanes would play below the screen
      return play();
    }

    function watch() {
      const skip = button(t("Skip to the end"), () => move(Infinity));
      put(right, el("p", {}, t("You said: {answer}", { answer: lesson.options[guess] })), el("p.note", {}, t("Watch the lanes.")), skip);
      whenPlayed = reveal;
      if (state.turn === state.turns.length) reveal();
    }

    function reveal() {
      whenPlayed = whenOnline = null;
      coach.result().then(explain, (error) => {
        whenOnline = reveal;
        put(right, el("p.problem", {}, error.message), button(t("Retry"), reveal));
      });
    }

    function explain({ right: correct, explanation }) {
      const outcome = correct.includes(guess)
        ? t("You were right: {answer}", { answer: lesson.options[guess] })
        : t("Not this time. What happened: {answer}", { answer: correct.map((index) => lesson.options[index]).join(" ") });
      put(
        left,
        title,
        el("p.verdict", {}, outcome),
        explanation.map((text) => el("p", {}, text)),
      );
      if (!progress.revealed) title.focus({ preventScroll: !onPhone() });
      const task = coach.check ? challenge(lesson, progress.solved, coach) : whereToPlay(coach.live);
      put(right, el("p", {}, el("b", {}, t("Challenge:"), " "), lesson.challenge), task);
    }
  }
  return { node, show };
}

function setPhase(phase) {
  state.lessonPhase = phase;
  const { classList } = document.getElementById("playground");
  classList.toggle("in-lesson", phase !== null);
  classList.toggle("predicting", phase === "predict");
  if (state.conversation) emit("turn");
}

function whereToPlay(address) {
  const local = new URL(address).hostname === "127.0.0.1" && t("Start it with `make run` in the project's folder, then follow this link:");
  return el(
    "p.note",
    {},
    t("Challenges need the live playground, where lanes can be changed."),
    " ",
    local,
    " ",
    el("a", { href: address }, t("Play this challenge")),
  );
}

function challenge(lesson, solvedBefore, coach) {
  const solvedWith = (values) =>
    lesson.ranksBy === "billed" ? t("Solved, with {spec}: billed as {tokens} tokens.", values) : t("Solved, with {spec}: {tokens} tokens in all.", values);
  const success = (spec, tokens) => el("p.verdict.solved", {}, solvedWith({ spec, tokens }), " ", coach.next && button(t("Next lesson"), coach.next));
  const feedback = el("div.feedback", {}, solvedBefore && success(...solvedBefore));
  async function check() {
    try {
      const lanes = await coach.check();
      const [solved] = lanes.filter((lane) => !lane.shortfalls.length).sort((a, b) => a.tokens - b.tokens);
      const misses = lanes.map((lane) => el("li", {}, el("b", {}, lane.spec), ": ", lane.shortfalls[0]));
      feedback.classList.add("checked");
      put(feedback, solved ? success(solved.spec, solved.tokens) : [el("p", {}, t("Not yet.")), el("ul", {}, misses)]);
    } catch (error) {
      put(feedback, el("p.problem", {}, error.message));
    }
  }
  const hint = lesson.hint && button(t("Hint"), () => put(feedback, el("p", {}, lesson.hint)));
  return [el("div.buttons", {}, button(t("Check my lanes"), check, { class: "primary" }), hint), feedback];
}
