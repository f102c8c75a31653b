import { followTheEnd } from "./composer.js";
import { request } from "./connection.js";
import { button, el, put, select } from "./dom.js";
import { showExport, showImport } from "./files.js";
import { showModel, showSettings } from "./model.js";
import { showSaved } from "./saved.js";
import { showShare } from "./share.js";
import { emit, on, state } from "./state.js";
import { stored } from "./storage.js";
import { t } from "./words.js";

export function toolbar(openLesson, switchLanguage) {
  const { scenarios, lessons, language } = state.vocabulary;
  const onchange = () => (followTheEnd(), request("open_scenario", { name: scenario.value }));
  const scenario = select([["", ""], ...Object.entries(scenarios)], "", { id: "scenario", "aria-label": t("Scenarios"), onchange });
  const numbered = Object.entries(lessons).map(([name, title], index) => [name, `${index + 1}. ${title}`]);
  const lesson = select([["", t("Lessons")], ...numbered], "", { id: "lessons", "aria-label": t("Lessons"), onchange: startLesson });
  function startLesson() {
    openLesson(lesson.value);
    lesson.value = "";
  }
  scenario.options[0].disabled = true;
  const model = button("", showModel, { id: "model" });
  const about = el("p.about.note");

  on("data", () => {
    const { conversation, status, work } = state;
    put(scenario.options[0], status.scenario && !work.lesson ? t("Scenarios") : conversation.title || t("New chat"));
    scenario.value = work.lesson ? "" : (status.scenario ?? "");
    put(model, t("Model: {name}", { name: conversation.model?.name ?? t("built-in") }));
    put(about, conversation.about, conversation.redact && ` ${t("Personal data is masked.")}`);
  });

  const switchTheme = () => stored("localStorage", "theme", document.body.classList.toggle("dark") ? "dark" : "light");
  const other = language === "en" ? "zh" : "en";
  const menu = el(
    "nav.buttons",
    { "aria-label": t("Menu") },
    button(t("Import"), showImport),
    button(t("Export"), showExport),
    button(t("Saved"), showSaved),
    button(t("Share"), () => showShare().catch((error) => emit("problem", error.message))),
    button(t("Settings"), showSettings),
    model,
    button({ zh: "中文", en: "English" }[other], () => switchLanguage(other), { lang: other }),
    button("◐", switchTheme, { "aria-label": t("Light or dark"), title: t("Light or dark") }),
  );
  return el("div.toolbar", {}, el("h1", {}, "Memory Playground"), scenario, lesson, menu, about);
}
