// The parts of the page that the live playground and an exported report have in common.

import { stored } from "./browser_storage.js";
import { charts } from "./charts.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { forgettingMap } from "./map.js";
import { savePicture } from "./png_export.js";
import { scoreboard } from "./scoreboard.js";
import { sweep } from "./sweep.js";
import { tabs } from "./tabs.js";

export function headline() {
  const how = t("Each lane is one kind of memory: a rule for what goes into the LLM's next prompt. Watch what it costs, and what falls out.");
  return el("div.headline", {}, el("h1", {}, t("A chatbot remembers only what you send it again.")), el("p.note", {}, how));
}

// `editing` has the live page's additions. A report has a sweep only if one was run.
export function views(editing, hasSweep = true) {
  const sections = tabs([
    ["map", t("What each forgot, turn by turn"), forgettingMap(editing?.facts), editing?.quiz],
    ["cost", t("What it costs"), scoreboard(editing?.pricing), charts(editing?.contextLimit)],
    ...(hasSweep ? [["sweep", t("Which should I use?"), sweep(editing?.sweep)]] : []),
    ...(editing ? [["logs", t("All your logs"), editing.logs]] : []),
  ]);
  const find = (selector) => document.querySelector(`#playground ${selector}`);
  const pictures = [
    [
      t("Picture of the stage (PNG)"),
      () =>
        savePicture(
          [".headline", ".stage"].map(find).filter((part) => part.checkVisibility()),
          "stage",
        ),
    ],
    [
      t("Picture of the map (PNG)"),
      () => {
        sections.select(0);
        return savePicture([find("#map")], "map");
      },
    ],
  ];
  return { ...sections, pictures };
}

// Until someone chooses, the page follows Gradio or the system. After that it follows neither.
export function applyTheme(root, theme = stored("localStorage", "theme")) {
  if (theme) root.dataset.theme = theme;
}

export function switchTheme() {
  const root = document.getElementById("playground");
  applyTheme(root, stored("localStorage", "theme", getComputedStyle(root).colorScheme === "dark" ? "light" : "dark"));
}
