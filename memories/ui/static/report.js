// The exported report: the page's own views, over data that is in the file.

import { el, put } from "./dom.js";
import { linkViews } from "./highlighting.js";
import { t } from "./labels.js";
import { lessonPanel } from "./lesson.js";
import { menu } from "./menu.js";
import { applyTheme, headline, switchTheme, views } from "./shared_views.js";
import { stage } from "./stage.js";
import { apply, goTo, startOver } from "./state.js";
import { showTurns } from "./turn_dialog.js";

// `links` is for a page of the static site: {index, docs, next, live}.
const { vocabulary, update, lesson, links } = JSON.parse(document.getElementById("data").textContent);
const { title, model } = update.parts.conversation;
const root = document.getElementById("playground");

startOver(vocabulary);
applyTheme(root);
const panel = lessonPanel();
const { bar, panels, pictures } = views(null, Boolean(update.parts.sweep));
const link = (href, label) => href && el("a", { href }, label);
const ways = el(
  "nav.ways",
  { "aria-label": t("Menu") },
  link(links.index, t("All lessons and scenarios")),
  link(links.next, t("Next lesson")),
  link(links.docs, t("Docs")),
);
const more = () => [
  [t("The whole conversation"), () => showTurns({ first: 1, last: update.turns.items.length })],
  [t("Light or dark"), switchTheme],
];
const tools = el(
  "div.tools",
  {},
  menu(t("Share"), () => pictures),
  menu("⋯", more, { class: "icon", "aria-label": t("More") }),
);
const credits = t("Replies by {model}. Tokens counted with {tokenizer}.", { ...vocabulary, model: model?.name ?? t("the built-in finder and summarizer") });
const top = el("div.toolbar", {}, el("b.brand", {}, "Memory Playground"), ways, el("div.choices", {}, el("b", {}, title)), tools);
put(root, el("div.screen", {}, top, headline(), panel.node, stage(), bar), panels, el("p.credits.note", {}, credits));
apply(update);
linkViews(root);
if (lesson) {
  goTo(1);
  panel.show(lesson, { guess: null }, { predict() {}, result: async () => lesson, live: links.live });
}
