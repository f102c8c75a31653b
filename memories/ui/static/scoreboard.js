import { el, labelled, numberIn, put, section, table } from "./dom.js";
import { laneBadge } from "./lanes.js";
import { on, state } from "./state.js";
import { number, t } from "./words.js";

const duration = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`);
const money = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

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
      [t("Facts held"), (score) => `${score.facts_held}/${score.facts}`],
      [t("Tokens now"), (score) => number(score.tokens_now)],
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
    const rows = state.lineup.map(({ id, spec }, index) => [
      el("span.chip", {}, laneBadge(index), spec),
      ...columns.map(([, value]) => value(state.lanes[id].score)),
    ]);
    put(board, table(t("Scores of the lanes"), [t("Memory"), ...columns.map(([heading]) => heading)], rows));
    const standIn = t("With the built-in models, upkeep and calls are what a model would have handled.");
    put(note, t("Over the whole conversation."), " ", !state.conversation.model && standIn);
  }

  on("panels", draw);
  return section("scoreboard", t("Scoreboard"), note, board, details);
}
