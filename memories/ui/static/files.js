// Import and export.

import { showImported, showPicker } from "./chat_picker.js";
import { act, settled } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, download, el, labelled, select } from "./dom.js";
import { number, t } from "./labels.js";
import { state } from "./state.js";

export function withinLimit(file) {
  const limit = state.vocabulary.fileBytes;
  if (file.size <= limit) return file;
  throw new Error(t("{what}: {amount} is over the limit of {limit}.", { what: t("Bytes in the file"), amount: number(file.size), limit: number(limit) }));
}

async function bringIn(file) {
  const { chats, account } = await act("import_chat", withinLimit(file));
  return chats ? showPicker() : showImported(account);
}

export function showImport() {
  const file = el("input", { type: "file", onchange: () => file.files[0] && attempt(() => bringIn(file.files[0])) });
  const pasted = el("textarea", { rows: 8, required: true, placeholder: t("User: My name is Sam.\nAssistant: Hello!") });
  const formats = t(
    "ChatGPT and Claude exports (ZIP too), Claude Code and Codex sessions, OpenAI, Anthropic, Gemini, LangChain and ShareGPT messages, CSV, transcripts and scenario files.",
  );
  const why = el("p", {}, t("See what each memory would have forgotten in a real conversation or agent log, and what it would have cost."));
  const several = t("A file can hold many conversations. You can then open one, or compare all of them at once.");
  const back = () => attempt(showPicker);
  const kept = state.logs && el("p", {}, button(t("Back to the {count} conversations of your file", { count: state.logs.chats }), back));
  const body = [kept, why, el("p.note", {}, formats, " ", several), labelled(t("Choose a file"), file), labelled(t("Or paste it"), pasted)];
  const submit = () => bringIn(new Blob([pasted.value]));
  const { attempt } = openDialog(t("Import a conversation"), body, { submit, confirm: t("Import") });
}

export function showExport() {
  const lane = select(
    state.lineup.map(({ title }, index) => [`${index}`, `${index + 1}. ${title}`]),
    "0",
  );
  async function save(kind) {
    await settled();
    const { name, text } = await act("export", { kind, lane: Number(lane.value) });
    download(name, new Blob([text]));
  }
  const kinds = [
    ["report", t("Report"), t("One HTML file with the timeline, map and charts. It works offline.")],
    ["scenario", t("Scenario file"), t("The conversation with its facts and lanes. It imports as the same comparison.")],
    [
      "messages",
      t("OpenAI messages"),
      [t("The messages and replies, as JSON."), state.turns.some((turn) => !turn.assistant) && labelled(t("With the replies of"), lane)],
    ],
    ["json", t("Results as JSON"), t("Every lane at every turn, and each fact with its prompt.")],
    ["csv", t("Results as CSV"), t("The same figures, for a spreadsheet.")],
  ];
  const rows = kinds.map(([kind, label, about]) =>
    el(
      "div.choice",
      {},
      button(label, () => attempt(() => save(kind))),
      el("span.note", {}, about),
    ),
  );
  const { attempt } = openDialog(t("Export"), rows);
}
