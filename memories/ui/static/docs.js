// The manual, in a dialog, so that it is at hand wherever the page runs.

import { act } from "./connection.js";
import { openDialog } from "./dialog.js";
import { el, put } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

export function showDocs(first = state.vocabulary.language === "zh" ? "getting-started.zh" : "page") {
  const page = el("div.manual", { onclick });
  const dialog = openDialog(t("Docs"), page, { wide: true });

  async function open(name, anchor) {
    try {
      page.innerHTML = await act("read_manual", { name }); // our own files, and nothing that a visitor wrote
      page.querySelector(`[id="${CSS.escape(anchor ?? "")}"]`)?.scrollIntoView();
      if (!anchor) dialog.node.scrollTop = 0;
    } catch (error) {
      put(page, el("p.problem", {}, error.message));
    }
  }

  function onclick(event) {
    const [, name, anchor] =
      event.target
        .closest("a")
        ?.getAttribute("href")
        .match(/^manual-([\w.-]+)\.html(?:#(.*))?$/) ?? [];
    if (!name) return;
    event.preventDefault();
    open(name, anchor);
  }
  open(first);
}
