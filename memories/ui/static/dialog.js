import { button, el, put } from "./dom.js";
import { t } from "./labels.js";

// With `submit`, the dialog is a form. It stays open, with what was typed, when `submit` throws.
export function openDialog(title, body, { submit = null, confirm = null, extra = null, wide = false } = {}) {
  const problem = el("p.problem", { role: "alert" });
  const close = () => dialog.close();
  const attempt = async (work) => {
    if (dialog.hasAttribute("aria-busy")) return;
    dialog.setAttribute("aria-busy", "true");
    try {
      await work();
      close();
    } catch (error) {
      put(problem, error.message);
    }
    dialog.removeAttribute("aria-busy");
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (submit) attempt(submit);
  };
  const actions = el(
    "div.actions",
    {},
    extra && button(extra.label, () => attempt(extra.run), { class: "apart" }),
    button(submit ? t("Cancel") : t("Close"), close),
    submit && el("button.primary", { type: "submit" }, confirm ?? t("Save")),
  );
  const form = el("form", { onsubmit }, el("h2", { tabindex: -1, autofocus: !submit }, title), body, problem, actions);
  const dialog = el(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.getElementById("playground").append(dialog);
  dialog.showModal();
  if (submit) form.querySelector("input, textarea, select, button").focus();
  // A click beside it closes it, unless that is the second half of the double click that opened it.
  else dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && close());
  return { node: dialog, attempt };
}

// Resolves to whether the visitor went ahead.
export function confirmFinal(title, warning, confirm) {
  return new Promise((resolve) => {
    const { node } = openDialog(title, el("p", {}, warning), { submit: () => resolve(true), confirm });
    node.addEventListener("close", () => resolve(false));
  });
}

export function showText(title, text, note, more) {
  const box = el("pre.code", { tabindex: 0 }, text);
  const copy = async () => {
    getSelection().selectAllChildren(box);
    // Only secure pages have a clipboard; a classroom's http:// address does not.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
  };
  openDialog(title, [note && el("p.note", {}, note), box, more], { submit: copy, confirm: t("Copy") });
}
