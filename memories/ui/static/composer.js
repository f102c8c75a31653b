// The message box, and what to try next.

import { act, request, settled } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, isOurs, labelled, numberIn, put } from "./dom.js";
import { finderOffer } from "./finder_controls.js";
import { t } from "./labels.js";
import { laneAdder } from "./lane_controls.js";
import { menu } from "./menu.js";
import { emit, goTo, on, state } from "./state.js";
import { keepWork, own } from "./tab_state.js";
import { pause } from "./timeline.js";

// Whatever adds a turn also takes the view to it.
export function followTheEnd() {
  pause();
  state.following = true;
}

function add(action, values, run = request) {
  followTheEnd();
  return run(action, values);
}

// A step back or forward can lead into another conversation, which is then shown at its end.
async function step(action) {
  const before = state.work.saved ?? state.status.scenario;
  await request(action);
  await settled();
  if (before !== (state.work.saved ?? state.status.scenario)) goTo(Infinity);
}

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || !isOurs(event, "input, textarea, dialog")) return;
  event.preventDefault();
  step(event.shiftKey ? "redo" : "undo");
});

export function composer() {
  const box = el("textarea", {
    id: "message",
    rows: 1,
    "aria-label": t("Message"),
    placeholder: t("Say or ask something"),
    oninput: () => keepWork({ draft: box.value }),
    onkeydown(event) {
      // Enter also confirms a word in a Chinese input method.
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) onsubmit(event);
    },
  });
  function setDraft(draft) {
    box.value = draft;
    keepWork({ draft });
  }
  setDraft(own.draft);
  const send = (text, image) => add("send", { text, image }, act);

  function onsubmit(event) {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    setDraft("");
    emit("problem", null);
    send(text).catch((error) => {
      setDraft([text, box.value].filter(Boolean).join("\n"));
      emit("problem", error.message);
    });
  }

  const extras = () => [
    [t("Send an image"), () => showImage(box.value, (text, image) => send(text, image).then(() => setDraft("")))],
    [t("Jump ahead in time"), showJump],
  ];
  const move = (action, sign, label) => button(sign, () => step(action), { class: "icon", "data-move": action, "aria-label": label, title: label });
  const [undo, redo] = [move("undo", "↶", t("Undo")), move("redo", "↷", t("Redo"))];
  on("data", () => {
    [undo.disabled, redo.disabled] = [!state.status.can_undo, !state.status.can_redo];
  });
  const submit = el("button.icon", { type: "submit", "aria-label": t("Send"), title: t("Send") }, "↑");
  const pill = (label, action) => button(label, () => add(action), { class: "pill" });
  return el(
    "form.composer",
    { onsubmit },
    el("div.typing", {}, menu("+", extras, { class: "icon", "aria-label": t("More to send") }), box, submit),
    el("div.next", {}, suggestions(), pill(t("Add small talk"), "small_talk"), pill(t("New chat"), "new_chat"), undo, redo, laneAdder()),
  );
}

// Questions that suit the conversation, unless the finder needs help with the current one.
function suggestions() {
  const node = el("div.suggestions", { role: "group", "aria-label": t("Try next") });
  let drawn;
  on("turn", () => {
    const questions = () => state.suggestions.map((text) => button(text, () => add("send", { text }), { class: "pill suggestion", title: text }));
    const help = finderOffer(state.turn);
    const offered = help ?? questions();
    node.classList.toggle("finder", Boolean(help));
    const content = offered.map((each) => each.outerHTML).join("");
    if (content !== drawn) put(node, offered);
    drawn = content;
  });
  return node;
}

function showImage(draft, send) {
  const [description, source] = [el("input", { required: true }), el("input")];
  const message = el("input", { value: draft });
  const body = [
    el("p.note", {}, t("A memory keeps and finds an image by its description. The address is only a label, and is never fetched.")),
    labelled(t("Description"), description),
    labelled(t("File name or address (optional)"), source),
    labelled(t("Message"), message),
  ];
  const submit = () => send(message.value, [description.value, source.value]);
  openDialog(t("Send an image"), body, { submit, confirm: t("Send") });
}

function showJump() {
  const days = el("input", { type: "number", min: 1, max: 3650, value: 10, required: true });
  const body = [el("p.note", {}, t("Moves the conversation's clock on. The expiring memory forgets by it.")), labelled(t("Days"), days)];
  const submit = () => add("jump_ahead", { days: numberIn(days) }, act);
  openDialog(t("Jump ahead in time"), body, { submit, confirm: t("Jump") });
}
