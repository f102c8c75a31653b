// Choosing among the conversations of the file that the session keeps: one of them, or all.

import { followTheEnd } from "./composer.js";
import { act, arrived } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, put, select } from "./dom.js";
import { compact, t } from "./labels.js";
import { emit } from "./state.js";

const ROWS_AT_ONCE = 60;

const ORDERS = {
  file: (a, b) => a.number - b.number,
  newest: (a, b) => (b.day ?? "").localeCompare(a.day ?? ""),
  longest: (a, b) => b.characters - a.characters,
};

export async function showImported(account) {
  followTheEnd();
  await arrived();
  emit("news", account.join(" "));
}

export async function showPicker() {
  const chats = await act("list_chats");
  for (const chat of chats) chat.searched = `#${chat.number} ${chat.title} ${chat.first_line} ${chat.day ?? ""}`.toLowerCase();
  const dated = chats.some((chat) => chat.day);
  const search = el("input", { type: "search", oninput: filter, placeholder: dated ? t("Title, first line or date") : t("Title or first line") });
  const orders = [["file", t("As in the file")], ...(dated ? [["newest", t("Newest first")]] : []), ["longest", t("Longest first")]];
  const order = select(orders, "file", { onchange: filter });
  const count = el("p.note", { role: "status" });
  const list = el("div.chats.scrolls", { onscroll: () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && addRows() });
  let matching = [];
  let readable = [];

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    matching = chats.filter((chat) => words.every((word) => chat.searched.includes(word))).sort(ORDERS[order.value]);
    readable = matching.filter((chat) => !chat.problem);
    const faulty = matching.length - readable.length;
    const found = t("{found} of {count} conversations match.", { found: matching.length, count: chats.length });
    const whole = t("The file holds {count} conversations. Open one, or compare them all.", { count: chats.length });
    put(count, matching.length < chats.length ? found : whole, faulty > 0 && [" ", t("{count} cannot be read.", { count: faulty })]);
    put(all, matching.length < chats.length ? t("Compare these {count}", { count: readable.length }) : t("Compare all {count}", { count: readable.length }));
    all.disabled = readable.length === 0;
    put(list).scrollTop = 0;
    addRows();
  }

  function addRows() {
    const from = list.children.length;
    list.append(...matching.slice(from, from + ROWS_AT_ONCE).map((chat) => row(chat, open)));
  }

  function open(number) {
    attempt(async () => {
      await showImported((await act("pick_chat", { number })).account);
      document.getElementById("playground").scrollIntoView();
    });
  }

  async function compareAll() {
    await act("run_all", { run: "compare", numbers: matching.length < chats.length ? readable.map((chat) => chat.number) : null });
    node.addEventListener("close", () => document.getElementById("logs-tab").click());
  }

  // The list is one stop for Tab, and the arrows move within it. Enter in the search box opens a lone match.
  function onkeydown(event) {
    const rows = [search, ...list.querySelectorAll("button:enabled")];
    const at = rows.indexOf(event.target);
    const by = { ArrowDown: 1, ArrowUp: -1, Enter: at === 0 ? 1 : 0 }[event.key];
    if (at < 0 || !by || event.isComposing) return;
    event.preventDefault();
    if (event.key === "Enter" && readable.length === 1) open(readable[0].number);
    else rows[at + by]?.focus();
  }

  const controls = el("div.line", {}, labelled(t("Search"), search), labelled(t("Order"), order));
  const forget = { label: t("Forget the file"), run: () => act("forget_file") };
  const body = el("div.picker", { onkeydown }, controls, count, list);
  const { node, attempt } = openDialog(t("Choose a conversation"), body, { submit: compareAll, extra: forget, wide: true });
  const all = node.querySelector("[type=submit]");
  list.addEventListener("focus", () => list.querySelector("button:enabled")?.focus());
  list.addEventListener("focusin", () => list.setAttribute("tabindex", "-1"));
  list.addEventListener("focusout", () => list.setAttribute("tabindex", "0"));
  list.tabIndex = 0;
  filter();
}

function row(chat, open) {
  const { number, title, first_line: firstLine, day, turns, tool_calls: calls, characters, problem } = chat;
  const sizes = [
    day,
    t("{count} turn(s)", { count: turns }),
    calls > 0 && t("{count} tool call(s)", { count: calls }),
    t("{count} characters", { count: compact.format(characters) }),
  ];
  const words = el("span.words", {}, title && el("b", {}, title, " "), problem ? el("span.problem", {}, problem) : firstLine);
  const parts = [el("span.note", {}, `#${number}`), words, !problem && el("span.note.sizes", {}, sizes.filter(Boolean).join(" · "))];
  return button(parts, () => open(number), { disabled: Boolean(problem), tabindex: -1 });
}
