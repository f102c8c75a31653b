// The top of the live page: three ways in, and menus for everything else.

import { showPicker } from "./chat_picker.js";
import { followTheEnd } from "./composer.js";
import { request } from "./connection.js";
import { showDocs } from "./docs.js";
import { button, el, put } from "./dom.js";
import { showExport, showImport } from "./files.js";
import { shortName, t } from "./labels.js";
import { showBudget } from "./lane_controls.js";
import { menu } from "./menu.js";
import { showModel, showSettings } from "./model.js";
import { showSaved } from "./saved_chats.js";
import { showShare } from "./share.js";
import { switchTheme } from "./shared_views.js";
import { emit, on, state } from "./state.js";
import { play } from "./timeline.js";

const reporting = (run) => () => run().catch((error) => emit("problem", error.message));

export function toolbar({ openLesson, switchLanguage, showAllTurns, pictures }) {
  const { scenarios, lessons, language } = state.vocabulary;
  const moveOn = (action, values) => () => {
    followTheEnd();
    request(action, values);
  };
  const playing = button(t("Play"), () => (state.work.lesson ? request("leave_lesson") : play()));
  const lessonItems = () => Object.entries(lessons).map(([name, title], index) => [`${index + 1}. ${title}`, () => openLesson(name), { "data-name": name }]);
  const lessonMenu = menu(t("Lessons"), lessonItems, { id: "lessons" });

  const title = el("span");
  const chatItems = () => [
    [t("New chat"), moveOn("new_chat")],
    [t("Saved conversations"), showSaved],
    state.logs && [t("Conversations in your file"), reporting(showPicker)],
    t("Scenarios"),
    ...Object.entries(scenarios).map(([name, label]) => [label, moveOn("open_scenario", { name }), { "data-name": name }]),
  ];
  const model = button("", showModel, { id: "model", class: "pill" });
  const other = language === "en" ? "zh" : "en";
  const shareItems = () => [
    [t("Link to this view"), reporting(showShare)],
    ...pictures.map(([label, save]) => [label, reporting(save)]),
    [t("Export"), showExport],
  ];
  const moreItems = () => [
    state.turns.length > 0 && [t("The whole conversation"), showAllTurns],
    [t("Same budget for every lane"), showBudget],
    [t("System prompt, notes and masking"), showSettings],
    [t("Light or dark"), switchTheme],
  ];

  on("data", () => {
    const { conversation, status, work } = state;
    title.textContent = status.scenario && !work.lesson ? t("Example: {title}", conversation) : conversation.title || t("New chat");
    title.dataset.scenario = work.lesson ? "" : (status.scenario ?? "");
    put(model, conversation.model ? t("Model: {name}", { name: shortName(conversation.model.name) }) : t("Use a real model"));
    playing.setAttribute("aria-current", `${!work.lesson}`);
    lessonMenu.firstChild.setAttribute("aria-current", `${Boolean(work.lesson)}`);
  });
  return el(
    "div.toolbar",
    {},
    el("b.brand", {}, "Memory Playground"),
    el(
      "nav.ways",
      { "aria-label": t("Menu") },
      playing,
      lessonMenu,
      button(t("Your own logs"), showImport),
      button(t("Docs"), () => showDocs()),
    ),
    el("div.choices", {}, menu(title, chatItems, { id: "scenario", class: "pill drop", title: t("Choose a conversation") }), model),
    el(
      "div.tools",
      {},
      menu(t("Share"), shareItems),
      button({ zh: "中文", en: "English" }[other], () => switchLanguage(other), { lang: other }),
      menu("⋯", moreItems, { class: "icon", "aria-label": t("More") }),
    ),
  );
}
