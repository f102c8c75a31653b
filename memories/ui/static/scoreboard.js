// Each lane over the whole conversation: what it held, and what that cost.

import { button, el, labelled, put, section, table } from "./dom.js";
import { laneBadge, laneLabel, number, share, t } from "./labels.js";
import { needsOf, showOnStage, state, whenShown } from "./state.js";

const duration = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`);
const money = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const UNMET_SHOWN = 50;

function unmet({ id, title: spec }, index) {
  const needs = needsOf(state.lanes[id]).filter((need) => !need.met);
  const go = ({ turn, call }) => button(t("Go to turn {turn}", { turn }), () => showOnStage(turn, call), { class: "link" });
  const items = needs.slice(0, UNMET_SHOWN).map((need) => el("li", {}, need.reason, " ", go(need)));
  const rest = needs.length > UNMET_SHOWN && el("li.note", {}, t("And {count} more, in the JSON export.", { count: needs.length - UNMET_SHOWN }));
  const title = t("{spec} lacked {count} thing(s) when needed", { spec, count: needs.length });
  return needs.length > 0 && el("details.lacked", {}, el("summary", {}, laneBadge(index), " ", title), el("ul", {}, items, rest));
}

function billingRule({ caching, read, write, minimum, minutes, model }) {
  const rule = t("A prefix of {minimum} tokens or more that was sent in the last {minutes} minute(s) is cached, and costs {percent}% as much.", {
    minimum,
    minutes,
    percent: 100 * read,
  });
  const surcharge = write > 1 && t("Writing it to the cache costs {percent}% extra.", { percent: 100 * (write - 1) });
  const parts = caching ? [rule, surcharge] : [t("Caching is off, so every token is paid for in full.")];
  return [t("The bill is in tokens at the price of a fresh one."), ...parts, model && t("The prices are those of {model}.", { model })]
    .filter(Boolean)
    .join(" ");
}

// `controls` are those for the pricing, on the live page.
export function scoreboard(controls) {
  const [board, note, rule] = [el("div"), el("p.note"), el("p.note", { id: "billing" })];
  const latency = el("input", { type: "checkbox", onchange: draw });

  function draw() {
    const { pricing } = state.conversation;
    const columns = [
      [t("Facts held"), (score) => share(score.facts_held, score.facts)],
      [t("Needs met"), (score) => share(score.needs_met, score.needs)],
      [t("Bill"), (score) => el("b", {}, number(score.billed_tokens))],
      ...(pricing.input_price === null ? [] : [[t("Cost"), (score) => `${pricing.model && "$"}${money.format(score.cost)}`]]),
      [t("Saving against the buffer"), (score) => `${Math.round(score.saving * 100) || 0}%`],
      [t("Total tokens"), (score) => number(score.total_tokens)],
      [t("Of which cached"), (score) => number(score.cached_tokens)],
      [t("Of which upkeep"), (score) => number(score.upkeep_tokens)],
      [t("Memory at the last turn"), (_, lane) => number(lane.steps.at(-1)?.sent.tokens ?? 0)],
      [t("Model calls"), (score) => number(score.model_calls)],
      [t("Tool calls"), (score) => number(score.tool_calls)],
    ];
    if (latency.checked) {
      columns.push([t("Median latency"), (score) => duration(score.median_seconds)], [t("p99 latency"), (score) => duration(score.p99_seconds)]);
    }
    put(rule, billingRule(pricing));
    const rows = state.lineup.map((place, index) => [
      [laneLabel(place, index), " ", el("code", {}, place.spec)],
      ...columns.map(([, value]) => value(state.lanes[place.id].score, state.lanes[place.id])),
    ]);
    put(board, table(t("Scores of the lanes"), [t("Memory"), ...columns.map(([heading]) => heading)], rows), state.lineup.map(unmet));
    const standIn = t("With the built-in models, upkeep and calls are what a model would have handled.");
    put(
      note,
      t("Over the whole conversation."),
      " ",
      t("A need is something said earlier that a tool call, a reply or a question really took."),
      " ",
      !state.conversation.model && standIn,
    );
  }

  whenShown(board, draw);
  return section("scoreboard", t("Scoreboard"), note, board, rule, el("div.line", {}, controls, labelled(t("Show latency"), latency)));
}
