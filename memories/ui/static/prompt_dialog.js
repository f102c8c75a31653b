// The exact prompt that a lane sent at a turn.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { callOnStage, callStarts, keptTurns, piecesOf, state, toolsSent, turnIn } from "./state.js";

function messagesOf({ user, tools, assistant = null }) {
  const messages = [["user", user]];
  let round;
  for (const [request, result, parallel] of tools) {
    if (parallel && round) round[1] += `\n${request}`;
    else {
      round = ["assistant", request];
      messages.push(round);
    }
    messages.push(["tool", result]);
  }
  return assistant ? [...messages, ["assistant", assistant]] : messages;
}

export function showPrompt({ id, title }, turn) {
  const lane = state.lanes[id];
  const step = lane.steps[turn - 1];
  const index = callOnStage();
  const call = step.calls[index];
  const headed = new Set(); // each heading stands once, and so does each day
  const lines = piecesOf(call, "profile", "summary", "note", "retrieved").flatMap(({ headings, lines: own }) => [
    ...headings.filter((heading) => !headed.has(heading) && headed.add(heading)),
    ...own,
  ]);
  const system = [...[state.conversation.instructions].filter(Boolean), ...lines].join("\n");
  const asked = state.turns[turn - 1];
  const tools = toolsSent(step, index).flatMap((sent, at) => (sent ? [asked.tools[at].with(1, sent.result ?? asked.tools[at][1])] : []));
  const messages = [
    ...(system ? [["system", system]] : []),
    ...keptTurns(lane, call).flatMap((number) => messagesOf(turnIn(lane, number, call))),
    ...messagesOf({ user: asked.query ?? asked.user, tools }),
  ];
  const roles = { system: t("System"), user: t("User"), assistant: t("Assistant"), tool: t("Tool") };
  const list = el("div.prompt.scrolls", { tabindex: 0 });
  for (const [role, text] of messages) list.append(el(`div.${role}`, {}, el("b", {}, roles[role]), el("pre", {}, text)));
  const size = t("{prompt} tokens, {memory} of them from memory.", { prompt: call.prompt, memory: call.tokens });
  const cached = call.cached ?? 0;
  const cache = t("{cached} cached, {fresh} fresh: {why}.", { cached, fresh: call.prompt - cached, why: state.texts[call.cache] });
  // The provider's counts are for the call that begins a reply.
  const [count, , fromCache] = index === callStarts(turn).length - 1 ? (step.reply?.usage ?? []) : [];
  const reported =
    fromCache === undefined
      ? t("The provider counted {count}.", { count })
      : t("The provider counted {count}, {cached} of them cached.", { count, cached: fromCache });
  openDialog(t("Sent at turn {turn} by {spec}", { turn, spec: title }), [el("p.note", {}, size, " ", cache, " ", count !== undefined && reported), list]);
}
