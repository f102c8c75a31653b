// Which memory to use, what it saves, and the line of code that puts it in an agent.

import { button, el, put } from "./dom.js";
import { t } from "./labels.js";

export function recommendation({ advice, best, against_buffer: saving, middleware }, caution) {
  const verdict = el("p.verdict", { role: "status" }, advice);
  if (!best) return verdict;
  const line = el("pre.code", {}, middleware);
  const copy = button(t("Copy"), async () => {
    getSelection().selectAllChildren(line);
    // Only secure pages have a clipboard, and it can be refused.
    const copied = await navigator.clipboard?.writeText(middleware).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) put(copy, t("Copied"));
  });
  return el(
    "div.recommendation",
    {},
    verdict,
    el("p", {}, saving, " ", el("span.note", {}, caution)),
    el("div.buttons", {}, el("span", {}, t("Add this to your LangChain agent's middleware:")), line, copy),
  );
}
