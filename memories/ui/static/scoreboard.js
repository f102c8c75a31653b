// Each lane over the whole conversation: what it held, and what that cost.

import { button, el, labelled, numberIn, put, section, table } from "./dom.js";
import { laneBadge, laneLabel, number, share, t } from "./labels.js";
import { needsOf, showOnStage, state, whenShown } from "./state.js";

const duration = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`);
const money = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const UNMET_SHOWN = 50;

function unmet({ id, title: spec }, index) {
  const needs = needsOf(state.lanes[id]).filter((need) => !need.met);
  const go = (turn) => button(t("Go to turn {turn}", { turn }), () => showOnStage(turn), { class: "link" });
  const items = needs.slice(0, UNMET_SHOWN).map((need) => el("li", {}, need.reason, " ", go(need.turn)));
  const rest = needs.length > UNMET_SHOWN && el("li.note", {}, t("And {count} more, in the JSON export.", { count: needs.length - UNMET_SHOWN }));
  const title = t("{spec} lacked {count} thing(s) when needed", { spec, count: needs.length });
  return needs.length > 0 && el("details.lacked", {}, el("summary", {}, laneBadge(index), " ", title), el("ul", {}, items, rest));
}

export function scoreboard() {
  const [board, note] = [el("div"), el("p.note")];
  const price = () => el("input", { type: "number", min: 0, step: "any", oninput: draw });
  const [priceIn, priceOut] = [price(), price()];
  const details = el(
    "details",
    { ontoggle: draw },
    el("summary", {}, t("Price and latency")),
    el("div.line", {}, labelled(t("Price per million tokens in"), priceIn), labelled(t("Price per million tokens out"), priceOut)),
  );

  function cost(score) {
    const [sent, written] = [numberIn(priceIn), numberIn(priceOut)];
    if (sent === null && written === null) return "–";
    return money.format((score.tokens_in * (sent ?? written) + score.tokens_out * (written ?? sent)) / 1e6);
  }

  function draw() {
    const columns = [
      [t("Facts held"), (score) => share(score.facts_held, score.facts)],
      [t("Needs met"), (score) => share(score.needs_met, score.needs)],
      [t("Memory at the last turn"), (_, lane) => number(lane.steps.at(-1)?.sent.tokens ?? 0)],
      [t("Total tokens"), (score) => number(score.total_tokens)],
      [t("Of which upkeep"), (score) => number(score.upkeep_tokens)],
      [t("Saving against the buffer"), (score) => `${Math.round(score.saving * 100) || 0}%`],
      [t("Model calls"), (score) => number(score.model_calls)],
      [t("Tool calls"), (score) => number(score.tool_calls)],
    ];
    if (details.open) {
      columns.push(
        [t("Median latency"), (score) => duration(score.median_seconds)],
        [t("p99 latency"), (score) => duration(score.p99_seconds)],
        [t("Cost"), cost],
      );
    }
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
  return section("scoreboard", t("Scoreboard"), note, board, details);
}
