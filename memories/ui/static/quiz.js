// Asking every lane a question on the side.

import { act } from "./connection.js";
import { el, labelled, put, section, table } from "./dom.js";
import { chip, laneLabel, number, t } from "./labels.js";
import { modelCheck } from "./model_check.js";
import { emit, goTo, on, state } from "./state.js";

export function quiz() {
  const tracked = el("datalist", { id: "tracked" });
  const question = el("input", { list: "tracked", required: true, autocomplete: "off" });
  const expected = el("input", { autocomplete: "off" });
  const submit = el("button.primary", { type: "submit" });
  const result = el("div", { "aria-live": "polite" });
  function onsubmit(event) {
    event.preventDefault();
    run();
  }
  const form = el(
    "form.line",
    { onsubmit },
    labelled(t("A tracked question, or any other"), question),
    labelled(t("Right answer (optional)"), expected),
    submit,
    tracked,
  );
  const node = section("quiz", t("Quiz all lanes"), el("p.note", {}, t("The question is asked on the side, so no memory changes.")), form, result);

  let asked = 0;
  async function run() {
    asked += 1;
    const mine = asked;
    const tracks = !expected.value && state.facts.find((fact) => fact.question === question.value);
    put(result, el("p.note", {}, t("Working…")));
    emit("asking", true);
    try {
      const answered = await act("quiz", { turn: state.turn, question: question.value, answer: expected.value });
      if (mine === asked) put(result, answers(answered, tracks));
    } catch (error) {
      put(result, el("p.problem", {}, error.message));
    }
    emit("asking", false);
  }

  let facts, turns, lanes;
  on("data", () => {
    // An answer is about one conversation in one row of lanes, and goes when either changes.
    const edited = !turns?.every((turn, index) => turn === state.turns[index]);
    if (edited || facts !== state.facts || lanes !== state.lineup) {
      asked += 1;
      put(result);
    }
    const withdrawn = facts?.some((fact) => fact.question === question.value) && !state.facts.some((fact) => fact.question === question.value);
    if (edited || withdrawn || (facts !== state.facts && !question.value)) [question.value, expected.value] = [state.facts[0]?.question ?? "", ""];
    if (facts !== state.facts)
      put(
        tracked,
        state.facts.map((fact) => el("option", { value: fact.question })),
      );
    [facts, turns, lanes] = [state.facts, state.turns, state.lineup];
  });
  on("turn", () => put(submit, t("Ask after turn {turn}", { turn: state.turn })));

  function ask(text, turn) {
    goTo(turn);
    [question.value, expected.value] = [text, ""];
    node.scrollIntoView({ block: "nearest" });
    run();
  }
  return { node, ask };
}

function answers({ question, turn, answers: lanes }, fact) {
  const outcomes = {
    remembered: t("remembered"),
    missed: t("had it, but missed it"),
    guessed: t("guessed right without it"),
    forgot: t("forgot"),
    unsure: t("has it; the finder is unsure"),
  };
  const rows = lanes.map((lane, index) => [
    laneLabel(state.lineup[index], index),
    el("span.lines", {}, lane.reply ?? t("This lane has not got that far.")),
    el(`b.result.${lane.outcome ?? "unknown"}`, {}, outcomes[lane.outcome] ?? "–"),
    lane.reason ? [lane.state && chip(lane.state), el("span.note", {}, " ", lane.reason), fact && modelCheck(index, turn, fact.id)] : "–",
    number(lane.tokens ?? 0),
  ]);
  const title = t("“{question}”, after turn {turn}", { question, turn });
  return [el("p.verdict", {}, title), table(title, [t("Memory"), t("Answer"), t("Outcome"), t("In the prompt"), t("Tokens")], rows)];
}
