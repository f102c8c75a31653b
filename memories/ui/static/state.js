// What the browser knows, built up from the updates that update_encoder.py sends. No memory logic lives here.

/** @type {Record<string, any>} */
export const state = { vocabulary: null, turn: 0, call: null, following: true };

const DRAG_MS = 100; // between two moves of one drag

let listeners = {};
let frame = 0;
let panels = 0;
let rest = 0;

// "data": an update has arrived. "turn": that, or the timeline has moved. "panels": soon after "data".
// During a drag "turn" comes with `true`, and once more when it rests, so that nothing is animated or stored meanwhile.
export function on(event, listener) {
  listeners[event] = [...(listeners[event] ?? []), listener];
}

// For a section that only has to be drawn while its tab is open.
export function whenShown(node, draw) {
  on("panels", () => state.conversation && !node.closest("[hidden]") && draw());
}

export function emit(event, detail) {
  for (const listener of listeners[event] ?? []) listener(detail);
}

export function startOver(vocabulary) {
  listeners = {};
  clearTimeout(panels);
  clearTimeout(rest);
  panels = rest = 0;
  state.vocabulary = vocabulary;
  document.documentElement.lang = vocabulary.language;
  forget();
}

function forget() {
  Object.assign(state, {
    turns: [],
    texts: [],
    lanes: {},
    lineup: [],
    facts: [],
    sources: [],
    labels: [],
    suggestions: [],
    columns: [],
    conversation: null,
    status: {},
    work: {},
    sweep: null,
  });
}

export function apply(update) {
  if (update.fresh) forget();
  Object.assign(state, update.parts);
  for (const text of update.texts) state.texts.push(text);
  state.turns = state.turns.slice(0, update.turns.from).concat(update.turns.items);
  state.lanes = Object.fromEntries(Object.entries(update.lanes).map(([id, news]) => [id, applyToLane(state.lanes[id], news)]));
  const turn = state.following ? state.turns.length : Math.min(Math.max(state.turn, 1), state.turns.length);
  if (turn !== state.turn) Object.assign(state, { turn, call: null });
  emit("data");
  emit("turn");
  // The lanes reach the screen first, and the panels below them a moment later.
  panels ||= setTimeout(
    () => {
      panels = 0;
      emit("panels");
    },
    state.status.working ? 200 : 40,
  );
}

function applyToLane(known, news) {
  const lane = known ?? { steps: [], flips: [], versions: [], cells: new Map(), running: [], peak: 0, longestPrompt: 0 };
  if (news.from < lane.steps.length) {
    lane.steps.length = lane.running.length = news.from;
    const end = timeAfter(lane);
    lane.flips = lane.flips.map((times) => times.filter((time) => time <= end));
    lane.versions = lane.versions.map((versions) => versions.filter(({ time }) => time <= end));
    for (const turn of lane.cells.keys()) if (turn > news.from) lane.cells.delete(turn);
    lane.changes += 1;
    lane.peak = lane.longestPrompt = 0;
    for (const step of lane.steps) notePeaks(lane, step);
  }
  for (const step of news.steps) addStep(lane, step);
  for (const [turn, fact, verdict, reason, rewrittenAt] of news.cells) {
    if (!lane.cells.has(turn)) lane.cells.set(turn, new Map());
    lane.cells.get(turn).set(fact, { state: verdict, reason: state.texts[reason], rewrittenAt });
  }
  const { searches, streaming, crash, score } = news;
  const changes = (lane.changes ?? 0) + news.steps.length + news.cells.length;
  return Object.assign(lane, { searches, streaming, crash, score, changes });
}

// A lane's contexts are numbered in order: one for each model call of a turn, then the one after it.
const timeAfter = (lane) => lane.steps.at(-1)?.after.time ?? 0;

function addStep(lane, step) {
  let time = timeAfter(lane);
  for (const context of [...step.calls, step.after]) {
    time += 1;
    context.time = time;
    for (const number of context.flips ?? []) {
      lane.flips[number] ??= [];
      lane.flips[number].push(time);
      lane.versions[number]?.push({ time });
    }
    for (const [number, tokens, user, tools, assistant] of context.versions ?? []) {
      lane.versions[number] ??= [];
      lane.versions[number].push({ time, tokens, user, tools, assistant });
    }
  }
  step.sent = step.calls[0];
  step.prompt = Math.max(...step.calls.map((call) => call.prompt));
  lane.steps.push(step);
  lane.running.push((lane.running.at(-1) ?? 0) + step.bill);
  notePeaks(lane, step);
}

function notePeaks(lane, step) {
  lane.peak = Math.max(lane.peak, ...step.calls.map((call) => call.tokens));
  lane.longestPrompt = Math.max(lane.longestPrompt, step.prompt);
  lane.hasLog ||= Boolean(step.log);
}

// The turns that a context sends as messages. Each flip puts a turn in or out.
export function keptTurns(lane, { time }) {
  const kept = [];
  for (let number = 1; number < lane.flips.length; number += 1) {
    let inside = false;
    for (const flip of lane.flips[number] ?? []) if (flip <= time) inside = !inside;
    if (inside) kept.push(number);
  }
  return kept;
}

// A kept turn as a context sends it, if that is not as it was saved.
export function versionIn(lane, number, { time }) {
  const version = lane.versions[number]?.findLast((each) => each.time <= time);
  return version?.tools ? version : null;
}

// The tool calls that a turn had made by one of its model calls, each as {tokens, result}, or null if it is not sent.
// `result` is there only where it is shortened.
export function toolsSent(step, call) {
  const tools = [];
  for (const each of step.calls.slice(0, call + 1)) {
    for (const [index, tokens, result] of each.tools ?? []) tools[index] = { tokens, result: state.texts[result] };
  }
  const [first, end] = step.calls[call].range ?? [0, 0];
  return Array.from({ length: end }, (_, index) => (index < first ? null : tools[index]));
}

// Where each model call of a turn comes among its recorded tool calls: before each round of them, and after the last.
export function callStarts(turn) {
  const tools = state.turns[turn - 1]?.tools ?? [];
  return [...tools.keys()].filter((index) => !(index && tools[index][2])).concat(tools.length);
}

// Unless one is chosen, a turn shows the first of its calls at which a lane lacked something, or else its last.
export function callOnStage() {
  const last = callStarts(state.turn).length - 1;
  if (!last || isPreview()) return 0;
  const unmet = state.lineup.flatMap(({ id }) => needsAt(state.lanes[id], state.turn).filter((need) => !need.met));
  return Math.min(last, state.call ?? Math.min(...unmet.map((need) => need.call)));
}

export function piecesOf(context, ...kinds) {
  return (context?.pieces ?? [])
    .filter(([kind]) => kinds.includes(kind))
    .map(([kind, lines, first, last, score, origins, tokens, headings]) => ({
      kind,
      lines: lines.map((id) => state.texts[id]),
      first,
      last,
      score,
      origins,
      tokens,
      headings: headings.map((id) => state.texts[id]),
    }));
}

export function needsAt(lane, turn) {
  return (lane.steps[turn - 1]?.needs ?? []).map(([row, met, reason, source, text, cause, call, sourceTool]) => ({
    turn,
    call,
    sourceTool,
    row,
    met,
    source,
    text: state.texts[text],
    cause: state.texts[cause],
    reason: state.texts[reason],
  }));
}

// The finder runs once for all lanes, so the step of any lane tells what it found.
export const stepAt = (turn) => state.lineup.map(({ id }) => state.lanes[id].steps[turn - 1]).find(Boolean);

export const needsOf = (lane) => lane.steps.flatMap((step, index) => (step.needs ? needsAt(lane, index + 1) : []));

// The sentences that the finder set beside a reply, each with this lane's verdict on it.
export function closestTo(reply) {
  return (reply?.closest ?? []).map(([turn, text, verdict, reason]) => ({ turn, text: state.texts[text], state: verdict, reason: state.texts[reason] }));
}

// A turn as one lane sends it: with the lane's own reply, where none was recorded.
export function turnIn(lane, number, context) {
  const version = versionIn(lane, number, context);
  if (version) {
    const tools = version.tools.map(([request, result, parallel]) => [state.texts[request], state.texts[result], parallel]);
    return { user: state.texts[version.user], tools, assistant: state.texts[version.assistant] };
  }
  const turn = state.turns[number - 1];
  const own = lane?.steps[number - 1]?.reply;
  return { user: turn.query ?? turn.user, tools: own?.tools ?? turn.tools ?? [], assistant: turn.assistant ?? own?.text };
}

export function goTo(turn, call = null) {
  state.call = call;
  state.turn = Math.max(Math.min(turn, state.turns.length), Math.min(1, state.turns.length));
  state.following = state.turn === state.turns.length;
  // A drag fires faster than the screen refreshes.
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    const dragging = rest !== 0;
    clearTimeout(rest);
    rest = setTimeout(() => {
      rest = 0;
      if (dragging) emit("turn");
    }, DRAG_MS);
    emit("turn", dragging);
  });
}

// While a lesson waits for a prediction, the stage shows the whole conversation and nothing of the lanes.
export const isPreview = () => state.lessonPhase === "predict" && state.turn === 1;
export const turnOnStage = () => (isPreview() ? state.turns.length : state.turn);

export function showOnStage(turn, call = null) {
  goTo(turn, call);
  document.getElementById("playground").scrollIntoView();
}
