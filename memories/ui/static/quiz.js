// Asking every lane a question on the side.

import { act } from "./connection.js";
import { el, labelled, put, section, table } from "./dom.js";
import { laneBadge } from "./lanes.js";
import { on, state } from "./state.js";
import { chip, number, t } from "./words.js";

export function quiz() {
  const tracked = el("datalist", { id: "tracked" });
  const question = el("input", { list: "tracked", required: true, autocomplete: "off" });
  const expected = el("input", { autocomplete: "off" });
  const submit = el("button.primary", { type: "submit" });
  const result = el("div", { "aria-live": "polite" });
  const onsubmit = (event) => (event.preventDefault(), run());
  const form = el("form.line", { onsubmit }, labelled(t("A tracked question, or any other"), question), labelled(t("Right answer (optional)"), expected), submit, tracked);
  const node = section("quiz", t("Quiz all lanes"), el("p.note", {}, t("The question is asked on the side, so no memory changes.")), form, result);

  async function run() {
    put(result, el("p.note", {}, t("Working…")));
    try {
      put(result, answers(await act("quiz", { turn: state.turn, question: question.value, answer: expected.value })));
    } catch (error) {
      put(result, el("p.problem", {}, error.message));
    }
  }

  let facts;
  on("data", () => {
    if (facts === state.facts) return;
    // A question that is only our suggestion gives way when the facts change.
    if (!question.value || facts?.some((fact) => fact.question === question.value)) {
      if (!state.facts.some((fact) => fact.question === question.value)) {
        question.value = state.facts[0]?.question ?? "";
        put(result);
      }
    }
    facts = state.facts;
    put(tracked, facts.map((fact) => el("option", { value: fact.question })));
  });
  on("turn", () => put(submit, t("Ask after turn {turn}", { turn: state.turn })));

  function ask(text) {
    [question.value, expected.value] = [text, ""];
    node.scrollIntoView({ block: "nearest" });
    run();
  }
  return { node, ask };
}

function answers({ question, turn, answers: lanes }) {
  const outcomes = { remembered: t("remembered"), missed: t("had it, but missed it"), guessed: t("guessed right without it"), forgot: t("forgot") };
  const rows = lanes.map((lane, index) => [
    el("span.chip", {}, laneBadge(index), lane.spec),
    lane.reply ?? t("This lane has not got that far."),
    el(`b.outcome.${lane.outcome ?? "unknown"}`, {}, outcomes[lane.outcome] ?? "–"),
    lane.state ? [chip(lane.state), el("span.note", {}, " ", lane.reason)] : "–",
    number(lane.tokens ?? 0),
  ]);
  const title = t("“{question}”, after turn {turn}", { question, turn });
  return [el("p.verdict", {}, title), table(title, [t("Memory"), t("Answer"), t("Outcome"), t("In the prompt"), t("Tokens")], rows)];
}
