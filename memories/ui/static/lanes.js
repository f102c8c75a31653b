// The lanes, side by side. `editing` supplies the controls that only the live page has.

import { openDialog } from "./dialog.js";
import { button, el, onPhone, put } from "./dom.js";
import { heldAt, retained, strip } from "./held.js";
import { showPrompt } from "./prompt.js";
import { replyAt } from "./reply.js";
import { on, state } from "./state.js";
import { number, t } from "./words.js";

export const laneBadge = (index) => el(`span.badge.lane-${index}`, {}, `${index + 1}`);

export function lanes(editing) {
  const row = el("div.lanes", { id: "lanes" });
  let columns = [];
  on("data", () => {
    // A column outlives a change of settings, so that its controls keep the focus.
    columns = state.lineup.map((_, index) => columns[index] ?? column(index, editing));
    if (row.children.length !== columns.length) put(row, columns.map((each) => each.node));
    row.dataset.count = columns.length;
    for (const each of columns) each.drawHead();
  });
  on("turn", (dragging) => {
    const due = columns.filter((each) => !dragging || each.inView());
    for (const each of due) each.drawTurn();
    // All the writes, then all the reads: one layout for every lane together.
    const ends = due.map((each) => each.restingPlace());
    due.forEach((each, index) => (each.text.scrollTop = ends[index]));
  });
  return row;
}

// On a phone the lanes stand one under another, so the gist of each is also gathered in one place.
export function digest() {
  const node = el("div.digest");
  const gist = ({ id, spec }, index) => {
    const lane = state.lanes[id];
    const step = lane.steps[state.turn - 1];
    const size = step && t("Prompt: {count} token(s)", { count: step.prompt });
    return el(
      "div",
      {},
      el("p.gist", {}, laneBadge(index), el("b", {}, spec), el("span.note", {}, size)),
      el("div.turns", {}, step && strip(lane, heldAt(lane, state.turn))),
      step && el("div.reply", { "data-outcome": step.reply?.outcome }, replyAt(lane, state.turn).slice(2)),
    );
  };
  const draw = () => put(node, onPhone.matches && state.turn > 0 && state.lineup.map(gist));
  on("turn", draw);
  onPhone.onchange = draw;
  return node;
}

function column(index, editing) {
  const controls = editing?.controls(index);
  const title = el("h3");
  const [how, meter, turns, reply, foot] = ["p.how", "div.meter", "div.turns", "div.reply.scrolls", "div.foot"].map((name) => el(name));
  const text = el("div.held.scrolls", { tabindex: 0, role: "group" });
  reply.tabIndex = 0;
  const counts = el("span");
  const promptButton = button(t("Exact prompt"), () => showPrompt(lane(), place().spec, state.turn), { class: "link" });
  const about = button(t("More"), () => showGuide(place().name), { class: "link" });
  const sentence = el("span");
  put(how, sentence, " ", about);
  put(foot, counts, promptButton);
  const node = el("article.lane", {}, el("header", {}, laneBadge(index), controls?.node ?? title), how, meter, turns, text, reply, foot);
  const place = () => state.lineup[index];
  const lane = () => state.lanes[place().id];
  let shown;
  let drawn = "";
  let moved = false;
  let inView = true;
  new IntersectionObserver((changes) => (inView = changes.at(-1).isIntersecting)).observe(text);

  function drawHead() {
    const guide = state.vocabulary.strategies[place().name];
    node.setAttribute("aria-label", `${index + 1} ${place().spec}`);
    node.dataset.spec = place().spec;
    text.setAttribute("aria-label", t("What lane {number} holds", { number: index + 1 }));
    put(title, place().spec);
    put(sentence, guide.how);
    controls?.draw();
  }

  function drawTurn() {
    const { turn } = state;
    const step = lane().steps[turn - 1];
    const limit = state.conversation.context_limit;
    const view = JSON.stringify([place().id, turn, state.turns.length, shown, limit, step ? step.total : waiting(lane(), turn), lane().changes]);
    moved = view !== drawn;
    if (!moved) return;
    drawn = view;
    const overflowing = Boolean(limit && step?.prompt > limit);
    node.classList.toggle("overflowing", overflowing);
    node.dataset.turnShown = step ? turn : "";
    promptButton.disabled = !step;
    reply.dataset.outcome = step?.reply?.outcome ?? "";
    put(reply, replyAt(lane(), turn, editing));
    if (!step) {
      for (const part of [meter, turns, counts]) put(part);
      put(text, el(lane().crash ? "p.problem" : "p.note", {}, waiting(lane(), turn)[0]), lane().crash && editing?.retry());
      return;
    }
    const held = heldAt(lane(), turn);
    const showMore = (count) => ((shown = count), drawTurn());
    put(meter, gauge(lane(), place(), step, turn));
    put(turns, strip(lane(), held));
    put(text, step.note && el("p.problem", {}, step.note), retained(lane(), turn, held, shown, showMore));
    put(
      counts,
      overflowing && el("b.problem", {}, t("Overflowing"), " "),
      t("Prompt: {count} token(s)", { count: step.prompt }),
      step.reply?.usage && ` · ${t("provider: {count}", { count: step.reply.usage[0] })}`,
      step.upkeep > 0 && ` · ${t("upkeep: {count}", { count: step.upkeep })}`,
    );
  }

  // A plain run of turns is read from its newest end; a summary or a search from the top.
  const restingPlace = () => (!moved ? text.scrollTop : text.querySelector(".summarized, .retrieved, .problem") ? 0 : text.scrollHeight);
  return { node, text, drawHead, drawTurn, restingPlace, inView: () => inView };
}

function waiting(lane, turn) {
  if (lane.crash) return [lane.crash];
  if (!turn) return [t("Nothing is held.")];
  if (state.status.paused) return [t("Paused at turn {turn}.", { turn: lane.steps.length })];
  if (lane.searches && state.status.embedder) return [t("Waiting for the embedder…")];
  if (lane.steps.length === turn - 1) return [t("Working…"), lane.streaming];
  return [t("Playing turn {turn} of {count}…", { turn: lane.steps.length + 1, count: state.turns.length })];
}

function gauge(lane, place, step, turn) {
  const tokens = step.shown;
  const sizes = state.lineup.map(({ id }) => state.lanes[id].steps.at(-1)).map((last) => Math.max(last?.sent.tokens ?? 0, last?.after.tokens ?? 0));
  const full = place.limit ?? state.conversation.context_limit ?? Math.max(...sizes, tokens);
  const label = lane.searches ? t("Sent at turn {turn}", { turn }) : t("Memory after turn {turn}", { turn });
  const limit = place.limit === null ? t("tokens, no limit") : t("of {limit} tokens", { limit: place.limit });
  return [
    el("span.note", {}, label),
    el("span", {}, el("b", {}, number(tokens)), " ", limit),
    el("div.bar", {}, el("i", { style: `width:${Math.min(100, (100 * tokens) / (full || 1))}%` })),
  ];
}

function showGuide(name) {
  const guide = state.vocabulary.strategies[name];
  const rows = [
    [t("How it works"), guide.how],
    [t("Good"), guide.good],
    [t("Bad"), guide.bad],
    [t("Use it for"), guide.use],
    [t("In LangChain"), guide.langchain || t("No counterpart.")],
  ];
  openDialog(name, el("dl", {}, rows.filter(([, text]) => text).map(([term, text]) => [el("dt", {}, term), el("dd", {}, text)])));
}
