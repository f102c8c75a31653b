// One lane of the stage: its name and size, a bar for each row, its summary, and the outcome.

import { cacheBreak, cacheLine } from "./cache_marks.js";
import { openDialog } from "./dialog.js";
import { button, childrenOf, el, onPress, placeRow, put, setText } from "./dom.js";
import { brief, laneBadge, MARKS, number, stateName, t } from "./labels.js";
import { menu } from "./menu.js";
import { outcomeCard } from "./outcome.js";
import { showPrompt } from "./prompt_dialog.js";
import { callOnStage, callStarts, isPreview, state, turnIn } from "./state.js";
import { drawSummary } from "./summary.js";
import { showRow } from "./turn_dialog.js";
import { countStates } from "./turn_states.js";

export function laneColumn(index, editing) {
  const place = () => state.lineup[index];
  const lane = () => state.lanes[place().id];
  const openPrompt = () => lane().steps[state.turn - 1] && showPrompt(place(), state.turn);
  const items = () => [[t("Exact prompt"), openPrompt], [t("About this memory"), () => showGuide(place())], ...(editing?.laneMenu(index) ?? [])];
  const more = menu("⋯", items, { class: "icon", "aria-label": t("Menu of lane {number}", { number: index + 1 }) });
  const stepper = editing?.stepper(index);
  const [title, spec, tokens, total, fill] = [
    el("h3"),
    el("code"),
    el("b"),
    el("span.total", { title: t("Every prompt, reply and summarizer call so far, in tokens, with cached ones at their lower price") }),
    el("i"),
  ];
  const size = button([tokens, " ", el("span.long", {}, t("tokens of memory")), el("span.short", {}, t("tokens"))], openPrompt, {
    class: "size",
    title: t("Exact prompt"),
  });
  const meter = el("div.meter", {}, el("div.gauge", {}, fill), total);
  const [cache, broke] = [cacheLine(openPrompt), cacheBreak()];
  const head = el("header", {}, el("div.name", {}, laneBadge(index), title, more), el("div.spec", {}, spec, stepper?.node), size, meter, cache.node);
  const bars = el("div", { role: "img" });
  const body = el("div.rows-body", { "data-number": index + 1 }, bars, broke.node);
  const summary = onPress(el("div.summary.summarized", { tabindex: 0, role: "button", title: t("Exact prompt") }), openPrompt);
  const summaryText = el("p.summary-text.summarized"); // for a phone, where the column is too narrow to hold it
  const outcome = outcomeCard(index, editing);
  const node = el("article.lane", { style: `--at:${index}` }, head, body, outcome.node, summaryText);

  function drawSettings() {
    node.setAttribute("aria-label", `${index + 1} ${place().title}`);
    node.dataset.spec = spec.title = place().spec;
    setText(title, place().title);
    setText(spec, stepper ? place().name : place().spec);
    stepper?.draw();
  }

  // The head and the foot come first, since the rows get the height that they leave.
  function drawEnds() {
    const step = lane().steps[state.turn - 1];
    const counted = step && !isPreview();
    const call = step?.calls[callOnStage()];
    const limit = state.conversation.context_limit;
    const overflowing = Boolean(limit && call?.prompt > limit);
    const largest = Math.max(1, ...state.lineup.map(({ id }) => state.lanes[id].peak));
    node.classList.toggle("overflowing", overflowing);
    node.classList.toggle("behind", !step);
    node.dataset.turnShown = step ? state.turn : "";
    size.disabled = !step;
    setText(tokens, counted ? number(call.tokens) : "–");
    fill.style.width = `${(100 * (call?.tokens ?? 0)) / largest}%`;
    setText(total, counted ? t("{count} billed so far", { count: brief(billedSoFar(lane(), state.turn, callOnStage())) }) : "");
    cache.draw(counted && call);
    outcome.draw(overflowing);
  }

  function createCell() {
    const cell = el("div", {}, el("i.bar"), el("span.label"), el("small"));
    return onPress(cell, () => showRow(cell.row, editing));
  }

  function drawRows({ turn, call, rows, sent: all, blocks, longest, room }) {
    const [sent, block] = [all[index], blocks[index]];
    for (const [at, cell] of childrenOf(bars, rows.length, createCell).entries()) {
      const underSummary = block?.from <= at && at <= block.to;
      drawBar(cell, rows[at], sent && !underSummary && barOf(lane(), sent, rows[at], longest));
    }
    broke.draw(sent && lane().steps[turn - 1], call, turn, rows);
    const counts = Object.entries(sent ? countStates(sent, { first: 1, last: turn - 1 }) : {}).filter(([, count]) => count);
    bars.setAttribute("aria-label", counts.map(([name, count]) => `${stateName(name)}: ${count}`).join(", ") || t("Nothing is held."));
    setText(summaryText, block ? [MARKS.summarized, ...block.summaries.flatMap((piece) => piece.lines)].join(" ") : "");
    if (!block) return summary.remove();
    drawSummary(summary, block, rows, room);
    if (!summary.isConnected) body.append(summary);
  }
  return { node, body, drawSettings, drawEnds, drawRows };
}

function billedSoFar({ steps, running }, turn, call) {
  const { calls } = steps[turn - 1];
  const within = calls.slice(0, call + 1).reduce((sum, each) => sum + each.bill, running[turn - 2] ?? 0);
  return Math.round(call < callStarts(turn).length - 1 ? within : running[turn - 1]);
}

// A bar's length is its tokens. A folded row has no one length, and says how many of its turns are sent.
function barOf(lane, sent, row, longest) {
  const counts = countStates(sent, row);
  const name = ["retrieved", "shortened", "kept", "summarized", "lost"].find((each) => counts[each]);
  const count = row.last - row.first + 1;
  if (count > 1) {
    const part = counts.lost === count ? count : count - counts.lost;
    const all = row.ownTurn ? t("{count} tool call(s)", { count }) : t("{count} turn(s)", { count });
    return { name, share: part / count, label: part === count ? all : t("{part} of {count}", { part, count }) };
  }
  const pieces = sent.found.get(row.first);
  if (!row.first && !pieces) return null;
  const tokens = pieces ? pieces.reduce((sum, piece) => sum + piece.tokens, 0) : sent.tokensOf(row.first);
  // A search can fetch one message of a turn, and a turn can be shortened. A value is named only if it is sent.
  const parts = name === "shortened" && row.labels.length ? Object.values(turnIn(lane, row.first, sent.context)) : pieces?.map((piece) => piece.lines);
  const text = parts?.flat(2).join("\n");
  const labels = row.labels.filter((label) => !parts || text.toLowerCase().includes(label.toLowerCase()));
  const score = pieces ? Math.max(...pieces.map((piece) => piece.score)).toFixed(2) : sent.context.scores?.[row.first];
  // What a search passes over is still stored, so it is struck out only where it was needed.
  const struck = name === "lost" && (!lane.searches || row.light);
  return { name, share: Math.min(tokens / longest, 1), label: labels.join(", "), score, tokens, struck };
}

function drawBar(cell, row, bar) {
  const [shape, label, score] = cell.children;
  cell.row = row;
  placeRow(cell, row, bar?.name ?? "blank");
  if (cell.content === JSON.stringify(bar)) return;
  cell.content = JSON.stringify(bar);
  score.textContent = bar?.score === undefined ? "" : t("score {score}", bar);
  if (!bar) return put(label);
  shape.style.setProperty("--share", `${100 * bar.share}%`);
  const size = ["kept", "shortened"].includes(bar.name) && bar.tokens && bar.score === undefined && el("i", {}, t("{count} token(s)", { count: bar.tokens }));
  put(label, el("b", {}, MARKS[bar.name]), bar.label ? el(bar.struck ? "s" : "span", {}, bar.label) : size);
}

function showGuide({ name, title, spec }) {
  const guide = state.vocabulary.strategies[name];
  const rows = [
    [t("How it works"), guide.how],
    [t("Good"), guide.good],
    [t("Bad"), guide.bad],
    [t("Use it for"), guide.use],
    [t("Called today"), guide.today],
    [t("In classic LangChain"), guide.langchain],
    [t("As a spec"), el("code", {}, spec)],
  ];
  const terms = rows.filter(([, text]) => text).map(([term, text]) => [el("dt", {}, term), el("dd", {}, text)]);
  openDialog(title, el("dl", {}, terms));
}
