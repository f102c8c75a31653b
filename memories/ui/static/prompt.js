// The exact prompt that a lane sent at a turn.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { keptTurns, piecesOf, state, turnIn } from "./state.js";
import { t } from "./words.js";

function messagesOf({ user, tools, assistant }) {
  const exchanges = tools.flatMap(([request, result]) => [["assistant", request], ["tool", result]]);
  return [["user", user], ...exchanges, ...(assistant ? [["assistant", assistant]] : [])];
}

export function showPrompt(lane, spec, turn) {
  const step = lane.steps[turn - 1];
  const { instructions, headings } = state.conversation;
  const sections = Object.entries(headings).flatMap(([kind, heading]) => {
    const days = new Set(); // each stands once, above what was said on it
    const lines = piecesOf(step.sent, kind).flatMap(({ day, lines: own }) => (day && !days.has(day) && days.add(day) ? [day, ...own] : own));
    return lines.length ? [heading, ...lines] : [];
  });
  const system = [...(instructions ? [instructions] : []), ...sections].join("\n");
  const asked = state.turns[turn - 1];
  const messages = [
    ...(system ? [["system", system]] : []),
    ...keptTurns(lane, turn, "sent").flatMap((number) => messagesOf(turnIn(lane, number))),
    ...messagesOf({ user: asked.query ?? asked.user, tools: asked.assistant ? [] : (asked.tools ?? []) }),
  ];
  const list = el("div.prompt.scrolls", { tabindex: 0 });
  for (const [role, text] of messages) list.append(el(`div.${role}`, {}, el("b", {}, role), el("pre", {}, text)));
  const size = t("{prompt} tokens, {memory} of them from memory.", { prompt: step.prompt, memory: step.sent.tokens });
  openDialog(t("Sent at turn {turn} by {spec}", { turn, spec }), [el("p.note", {}, size), list]);
}
