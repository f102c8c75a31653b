// The message box, and the other ways to move a conversation on.

import { act, request } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, numberIn } from "./dom.js";
import { emit, on, state } from "./state.js";
import { pause } from "./timeline.js";
import { t } from "./words.js";

// Whatever adds a turn also takes the view to it.
export function followTheEnd() {
  pause();
  state.following = true;
}

export function composer() {
  const carryOn = el("input", { type: "checkbox" });
  const choice = labelled(t("Continue this scenario"), carryOn);
  const box = el("textarea", {
    id: "message",
    rows: 1,
    "aria-label": t("Message"),
    onkeydown(event) {
      // Enter also confirms a word in a Chinese input method.
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) onsubmit(event);
    },
  });
  const send = (text, image) => (followTheEnd(), act("send", { text, image, carry_on: carryOn.checked }));

  function onsubmit(event) {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    box.value = "";
    emit("problem", null);
    send(text).catch((error) => {
      box.value = [text, box.value].filter(Boolean).join("\n");
      emit("problem", error.message);
    });
  }

  const simple = (label, action) => button(label, () => (followTheEnd(), request(action)));
  const undo = simple(t("Undo"), "undo");
  let inLesson = null;
  function draw() {
    const { scenario, lesson } = state.status;
    if (lesson !== inLesson) carryOn.checked = Boolean((inLesson = lesson));
    choice.hidden = !scenario;
    undo.disabled = !state.turns.length;
    box.placeholder = scenario && !carryOn.checked ? t("Type to start a chat of your own, such as “My name is Sam”") : t("Type a message");
  }
  on("data", draw);
  carryOn.addEventListener("change", draw);
  return el(
    "form.composer",
    { onsubmit },
    el("div.typing", {}, box, el("button.primary", { type: "submit" }, t("Send"))),
    el(
      "div.buttons",
      {},
      choice,
      simple(t("Add small talk"), "small_talk"),
      undo,
      simple(t("New chat"), "new_chat"),
      button(t("Image…"), () => showImage(box, send)),
      button(t("Jump ahead…"), showJump),
    ),
  );
}

function showImage(box, send) {
  const [description, source] = [el("input", { required: true }), el("input")];
  const message = el("input", { value: box.value });
  const body = [
    el("p.note", {}, t("A memory keeps and finds an image by its description. The address is only a label, and is never fetched.")),
    labelled(t("Description"), description),
    labelled(t("File name or address (optional)"), source),
    labelled(t("Message"), message),
  ];
  const submit = async () => {
    await send(message.value, [description.value, source.value]);
    box.value = "";
  };
  openDialog(t("Send an image"), body, { submit, confirm: t("Send") });
}

function showJump() {
  const days = el("input", { type: "number", min: 1, max: 3650, value: 10, required: true });
  const body = [el("p.note", {}, t("Moves the conversation's clock on. The expiring memory forgets by it.")), labelled(t("Days"), days)];
  const submit = () => (followTheEnd(), act("jump_ahead", { days: numberIn(days) }));
  openDialog(t("Jump ahead in time"), body, { submit, confirm: t("Jump") });
}
