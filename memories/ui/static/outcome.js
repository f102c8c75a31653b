// What came of a lane's prompt at the current turn: a card at its foot, and all lanes side by side in full.

import { openDialog } from "./dialog.js";
import { button, el, put } from "./dom.js";
import { actionName, showLog, writtenBy } from "./fact_log.js";
import { HELD, laneLabel, mark, shortName, t } from "./labels.js";
import { modelCheck } from "./model_check.js";
import { showPrompt } from "./prompt_dialog.js";
import { callOnStage, callStarts, closestTo, isPreview, needsAt, state } from "./state.js";
import { toolLines } from "./turn_dialog.js";

const SIGNS = { held: "✓", forgotten: "×", outdated: "!", unsure: "?", failed: "!" };

const isLastCall = () => callOnStage() === callStarts(state.turn).length - 1;

// {tone, lead, text, why, lines}: the loud words, the cause in small type, and sentences with their verdicts.
function outcomeAt(lane, turn) {
  const step = lane.steps[turn - 1];
  if (lane.crash) return { tone: "failed", text: lane.crash };
  if (!step) return { tone: "waiting", text: (lane.streaming?.[0] === turn && lane.streaming[1]) || waiting(lane, turn) };
  if (step.error) return { tone: "failed", text: step.error };
  const call = callOnStage();
  const needs = needsOutcome(needsAt(lane, turn).filter((need) => need.call === call));
  if (!isLastCall()) return needs ?? { tone: "quiet" };
  const { outcome, text, quote, cause, model } = step.reply ?? {};
  const closest = closestTo(step.reply);
  if (outcome === "held") return { tone: outcome, lead: t("Remembered"), text: `“${quote}”`, why: cause };
  if (outcome === "forgotten") return { tone: outcome, text: t("Forgotten"), why: cause };
  if (outcome === "outdated") return { tone: outcome, text, why: cause };
  if (outcome === "unsure") return { tone: outcome, text: t("The finder is unsure"), lines: closest };
  if (text && outcome !== "noted") {
    const lines = closest.filter((each) => !HELD.includes(each.state));
    return { tone: needs?.tone ?? "reply", text, prose: true, why: needs ? `${needs.text} · ${needs.why}` : model && shortName(model), lines };
  }
  return needs ?? changeAt(step) ?? { tone: "quiet" };
}

function changeAt(step) {
  const [action, text] = step.log?.findLast(([each]) => each !== "added") ?? step.log?.[0] ?? [];
  return action && { tone: "reply", lead: actionName(action), text, why: writtenBy(step) };
}

// Words can be tracked from a reply, but not from the page's own remarks, such as "Forgotten".
const isReply = ({ tone, prose = false }) => prose || tone === "held" || tone === "outdated";

function needsOutcome(needs) {
  const unmet = needs.filter((need) => !need.met);
  const values = (some) => some.map((need) => need.text).join(", ");
  if (unmet.length) return { tone: "forgotten", text: t("Lacks {values}", { values: values(unmet) }), why: unmet[0].cause };
  return needs.length ? { tone: "held", text: t("Has {values}", { values: values(needs) }), why: needs[0].cause } : null;
}

function waiting(lane, turn) {
  if (!turn) return t("Nothing is held.");
  if (state.status.paused) return t("Paused at turn {turn}.", { turn: lane.steps.length });
  if (lane.searches && state.status.embedder) return t("Waiting for the embedder…");
  if (lane.steps.length === turn - 1) return t("Working…");
  return t("Playing turn {turn} of {count}…", { turn: lane.steps.length + 1, count: state.turns.length });
}

// The map's verdicts at this turn, or at the last one that it sampled. With no facts, on what the user said.
function tally(lane, turn) {
  const column = state.columns.findLast((each) => each <= turn);
  const rows = (state.facts.length ? state.facts : state.sources).map(({ id, question, text }) => ({
    ...lane.cells.get(column)?.get(id),
    id,
    column,
    text: question ?? text,
  }));
  const lines = rows.filter((row) => row.state);
  if (!lines.length) return null;
  const values = { held: lines.filter((row) => HELD.includes(row.state)).length, count: lines.length, turn: column };
  if (state.facts.length) return { text: t("{held} of {count} fact(s)", values), why: t("if asked after turn {turn}", values), lines };
  return { text: t("{held} of {count} key point(s)", values), why: t("in what it sent at turn {turn}", values), lines };
}

function sentence({ text, state: verdict, reason }) {
  return el("li", { title: reason }, mark(verdict), el(HELD.includes(verdict) ? "span" : "s", {}, text), el("span.reason", {}, reason));
}

export function outcomeCard(index, editing) {
  const node = el("div.outcome");
  const opener = (look, text, title) => button(el("span", {}, text), () => showSideBySide(editing), { class: look, title });
  let drawn;

  function draw(overflowing) {
    const lane = state.lanes[state.lineup[index].id];
    const step = lane.steps[state.turn - 1];
    let shown = outcomeAt(lane, state.turn);
    const facts = step && tally(lane, state.turn);
    // A lesson's question is about the facts, so there they stay in view beside any outcome.
    const beside = shown.tone !== "quiet" && state.lessonPhase && facts;
    if (shown.tone === "quiet") shown = { tone: "quiet", text: facts?.text ?? t("Nothing to check"), why: facts?.why };
    if (isPreview()) shown = { tone: "unsure", text: t("Predict first"), lines: [] };
    const warning = overflowing ? t("Over the context limit of {limit}", { limit: state.conversation.context_limit }) : isLastCall() && step?.note;
    const content = JSON.stringify([shown, beside, warning, lane.hasLog]);
    if (content === drawn) return; // or a selection in it would be lost
    drawn = content;
    node.dataset.outcome = shown.tone;
    put(
      node,
      shown.lead && el("p.lead", { "data-sign": SIGNS[shown.tone] }, shown.lead),
      el(
        shown.lead ? "p.answer.quote" : shown.prose || shown.tone === "waiting" ? "p.answer.prose" : "p.answer",
        { "data-sign": !shown.lead && SIGNS[shown.tone], "data-reply": isReply(shown) },
        shown.text,
      ),
      shown.tone === "unsure" && el("ul.sentences", {}, shown.lines.map(sentence)),
      warning && el("p.warning", { title: warning }, warning),
      shown.tone === "failed" && editing?.retry(),
      step && !isPreview() && (shown.why || !beside) && opener("why", shown.why || t("Side by side"), t("Side by side")),
      beside && opener("why held", beside.text, beside.why),
      lane.hasLog && !isPreview() && button(el("span", {}, t("Log of facts")), () => showLog(state.lineup[index]), { class: "why log" }),
    );
  }
  return { node, draw };
}

function showSideBySide(editing) {
  const { turn } = state;
  const column = (place, index) => {
    const lane = state.lanes[place.id];
    const step = lane.steps[turn - 1];
    const shown = outcomeAt(lane, turn);
    const { tone, text, why, lines } = shown;
    const { reply } = step ?? {};
    const facts = tally(lane, turn);
    const withCheck = (row) => {
      const check = editing && modelCheck(index, row.column, row.id);
      return [sentence(row), check && el("li", {}, check)];
    };
    return el(
      "section",
      {},
      el("h3", {}, laneLabel(place, index)),
      tone !== "quiet" &&
        el(
          "div.outcome",
          { "data-outcome": tone },
          el("p.answer", { "data-sign": SIGNS[tone], "data-reply": isReply(shown) }, (tone !== "unsure" && !step?.error && reply?.text) || text),
          why && el("p.why", {}, why),
        ),
      reply && !state.turns[turn - 1].tools && toolLines(reply.tools),
      lines?.length > 0 && el("ul.sentences", {}, lines.map(sentence)),
      !reply?.outcome && needsAt(lane, turn).map((need) => el(need.met ? "p.note" : "p.problem", {}, need.reason)),
      step?.note && el("p.problem", {}, step.note),
      step && button(t("Exact prompt"), () => showPrompt(place, turn), { class: "link" }),
      facts && [el("b", {}, `${facts.text} ${facts.why}`), el("ul.sentences", {}, facts.lines.slice(0, 30).map(withCheck))],
    );
  };
  const asked = state.turns[turn - 1];
  const byFinder = state.lineup.some(({ id }) => state.lanes[id].steps[turn - 1]?.reply?.cause);
  const note =
    byFinder && el("p.note", {}, t("A finder, not a model, looked up the answer once. Each lane is checked for it below."), " ", editing?.finderLink(turn));
  const body = [el("p.asked", {}, (asked.query ?? asked.user).slice(0, 600)), note, el("div.side-by-side", {}, state.lineup.map(column))];
  openDialog(t("Turn {turn}, side by side", { turn }), body, { wide: true });
}
