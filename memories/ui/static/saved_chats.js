// The visitor's saved conversations.

import { followTheEnd } from "./composer.js";
import { act } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, put } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

export function keptFor() {
  const seconds = state.vocabulary.keptSeconds;
  if (!seconds) return null;
  return seconds >= 86400 ? t("{count} day(s)", { count: Math.round(seconds / 8640) / 10 }) : t("{count} minute(s)", { count: Math.ceil(seconds / 60) });
}

export function retention() {
  if (!keptFor()) return t("Your conversations are saved on this server until you delete them. Only this browser can open them.");
  return t("Your conversations are kept on this server for at most {time} after their last change. Only this browser can open them.", { time: keptFor() });
}

export const when = (seconds) => new Date(seconds * 1000).toLocaleString(state.vocabulary.language, { dateStyle: "medium", timeStyle: "short" });

export function showSaved() {
  const list = el("div.rows");
  const { attempt } = openDialog(t("Saved conversations"), [el("p.note", {}, retention()), list]);

  function row({ name, title, turns, updated }) {
    const label = title || t("Untitled");
    const open = () => {
      followTheEnd();
      attempt(() => act("open_saved", { name }));
    };
    function rename() {
      const box = el("input", { value: title, required: true, maxlength: 200 });
      openDialog(t("Rename"), labelled(t("Title"), box), { submit: () => act("rename_saved", { name, title: box.value }).then(draw) });
    }
    function remove() {
      const warning = el("p", {}, t("“{title}” will be gone for good. Undo cannot bring it back.", { title: label }));
      openDialog(t("Delete"), warning, { submit: () => act("delete_saved", { name }).then(draw), confirm: t("Delete") });
    }
    const about = el("p.note", {}, t("{count} turn(s)", { count: turns }), " · ", when(updated));
    return el("div.line.saved", {}, el("div", {}, button(label, open, { class: "link" }), about), button(t("Rename"), rename), button(t("Delete"), remove));
  }

  async function draw() {
    try {
      const saved = await act("list_saved");
      put(list, saved.length ? saved.map(row) : el("p", {}, t("Nothing yet. Whatever you type or import is saved as you go.")));
    } catch (error) {
      put(list, el("p.problem", {}, error.message));
    }
  }
  draw();
}
