// The message box, and the other ways to move a conversation on.

import { act, request, settled } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, numberIn } from "./dom.js";
import { emit, goTo, on, state } from "./state.js";
import { pause } from "./timeline.js";
import { t } from "./words.js";
import { keepWork, own } from "./work.js";

// Whatever adds a turn also takes the view to it.
export function followTheEnd() {
  pause();
  state.following = true;
}

// A step back or forward can lead into another conversation, which is then shown at its end.
async function step(action) {
  const before = state.work.saved ?? state.status.scenario;
  await request(action);
  await settled();
  if (before !== (state.work.saved ?? state.status.scenario)) goTo(Infinity);
}

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.closest("input, textarea, dialog")) return;
  event.preventDefault();
  step(event.shiftKey ? "redo" : "undo");
});

export function composer() {
  const box = el("textarea", {
    id: "message",
    rows: 1,
    "aria-label": t("Message"),
    placeholder: t("Tell it something, or ask it something"),
    oninput: () => keepWork({ draft: box.value }),
    onkeydown(event) {
      // Enter also confirms a word in a Chinese input method.
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) onsubmit(event);
    },
  });
  const setDraft = (draft) => keepWork({ draft: (box.value = draft) });
  setDraft(own.draft);
  const send = (text, image) => (followTheEnd(), act("send", { text, image }));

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

  const simple = (label, action) => button(label, () => (followTheEnd(), request(action)));
  const move = (action, label) => button(label, () => step(action), { "data-move": action });
  const [undo, redo] = [move("undo", t("Undo")), move("redo", t("Redo"))];
  on("data", () => ([undo.disabled, redo.disabled] = [!state.status.can_undo, !state.status.can_redo]));
  return el(
    "form.composer",
    { onsubmit },
    el("div.typing", {}, box, el("button.primary", { type: "submit" }, t("Send"))),
    el(
      "div.buttons",
      {},
      simple(t("Add small talk"), "small_talk"),
      undo,
      redo,
      simple(t("New chat"), "new_chat"),
      button(t("Image…"), () => showImage(box.value, (text, image) => send(text, image).then(() => setDraft("")))),
      button(t("Jump ahead…"), showJump),
    ),
  );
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
  const submit = () => (followTheEnd(), act("jump_ahead", { days: numberIn(days) }));
  openDialog(t("Jump ahead in time"), body, { submit, confirm: t("Jump") });
}
