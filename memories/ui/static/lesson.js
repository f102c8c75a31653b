// A lesson: predict, watch, read why, then a challenge.

import { button, el, onPhone, put } from "./dom.js";
import { goTo, on, state } from "./state.js";
import { play } from "./timeline.js";
import { t } from "./words.js";

// `coach` has result(), and on the live page also check() and next.
export function lessonPanel() {
  const node = el("section.lesson", { id: "lesson", hidden: true, "aria-label": t("Lesson") });
  let whenPlayed = null;
  let lineup;
  on("data", () => {
    if (lineup !== state.lineup) node.querySelector(".feedback.checked")?.replaceChildren();
    lineup = state.lineup;
  });
  on("turn", () => state.turn === state.turns.length && whenPlayed?.());

  function show(lesson, coach) {
    node.hidden = !lesson;
    whenPlayed = null;
    if (!lesson) return;
    const [left, right] = [el("div"), el("div", { "aria-live": "polite" })];
    put(node, left, right);
    const title = el("h2", { tabindex: -1 }, lesson.title);
    const options = lesson.options.map((text, index) => button(text, () => watch(index), { class: "option" }));
    put(left, title, el("p", {}, lesson.intro));
    put(right, el("p", {}, el("b", {}, t("Predict:"), " "), lesson.question), el("div.buttons", {}, options));

    function watch(guess) {
      const skip = button(t("Skip to the end"), () => goTo(Infinity));
      put(right, el("p", {}, t("You said: {answer}", { answer: lesson.options[guess] })), el("p.note", {}, t("Watch the lanes.")), skip);
      skip.focus();
      goTo(1);
      if (onPhone.matches) right.scrollIntoView(); // or the lanes would play below the screen
      play();
      whenPlayed = () => {
        whenPlayed = null;
        coach.result().then((result) => explain(guess, result), (error) => put(right, el("p.problem", {}, error.message)));
      };
    }

    function explain(guess, { right: correct, explanation }) {
      const outcome = correct.includes(guess)
        ? t("You were right: {answer}", { answer: lesson.options[guess] })
        : t("Not this time. What happened: {answer}", { answer: correct.map((index) => lesson.options[index]).join(" ") });
      put(left, title, el("p.verdict", {}, outcome), explanation.map((text) => el("p", {}, text)));
      title.focus({ preventScroll: !onPhone.matches });
      put(right, el("p", {}, el("b", {}, t("Challenge:"), " "), lesson.challenge), coach.check ? challenge(lesson, coach) : el("p.note", {}, t("Challenges need the live playground, where lanes can be changed.")));
    }
  }
  return { node, show };
}

function challenge(lesson, coach) {
  const feedback = el("div.feedback");
  async function check() {
    try {
      const lanes = await coach.check();
      const [solved] = lanes.filter((lane) => !lane.shortfalls.length).sort((a, b) => a.tokens - b.tokens);
      const misses = lanes.map((lane) => el("li", {}, el("b", {}, lane.spec), ": ", lane.shortfalls[0]));
      feedback.classList.add("checked");
      put(
        feedback,
        solved
          ? el("p.verdict.solved", {}, t("Solved, with {spec}: {tokens} tokens in all.", solved), " ", coach.next && button(t("Next lesson"), coach.next))
          : [el("p", {}, t("Not yet.")), el("ul", {}, misses)],
      );
    } catch (error) {
      put(feedback, el("p.problem", {}, error.message));
    }
  }
  const hint = lesson.hint && button(t("Hint"), () => put(feedback, el("p", {}, lesson.hint)));
  return [el("div.buttons", {}, button(t("Check my lanes"), check, { class: "primary" }), hint), feedback];
}
