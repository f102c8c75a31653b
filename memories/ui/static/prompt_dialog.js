// The exact prompt that a lane sent at a turn.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { keptTurns, piecesOf, state, turnIn } from "./state.js";

function messagesOf({ user, tools, assistant = null }) {
  const exchanges = tools.flatMap(([request, result]) => [
    ["assistant", request],
    ["tool", result],
  ]);
  return [["user", user], ...exchanges, ...(assistant ? [["assistant", assistant]] : [])];
}

export function showPrompt({ id, title }, turn) {
  const lane = state.lanes[id];
  const step = lane.steps[turn - 1];
  const headed = new Set(); // each heading stands once, and so does each day
  const lines = piecesOf(step.sent, "profile", "summary", "note", "retrieved").flatMap(({ headings, lines: own }) => [
    ...headings.filter((heading) => !headed.has(heading) && headed.add(heading)),
    ...own,
  ]);
  const system = [...[state.conversation.instructions].filter(Boolean), ...lines].join("\n");
  const asked = state.turns[turn - 1];
  const messages = [
    ...(system ? [["system", system]] : []),
    ...keptTurns(lane, turn, "sent").flatMap((number) => messagesOf(turnIn(lane, number))),
    ...messagesOf({ user: asked.query ?? asked.user, tools: asked.assistant ? [] : (asked.tools ?? []) }),
  ];
  const roles = { system: t("System"), user: t("User"), assistant: t("Assistant"), tool: t("Tool") };
  const list = el("div.prompt.scrolls", { tabindex: 0 });
  for (const [role, text] of messages) list.append(el(`div.${role}`, {}, el("b", {}, roles[role]), el("pre", {}, text)));
  const size = t("{prompt} tokens, {memory} of them from memory.", { prompt: step.prompt, memory: step.sent.tokens });
  const counted = step.reply?.usage && t("The provider counted {count}.", { count: step.reply.usage[0] });
  openDialog(t("Sent at turn {turn} by {spec}", { turn, spec: title }), [el("p.note", {}, size, " ", counted), list]);
}
