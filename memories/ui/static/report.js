// The exported report: the page's own views, over data that is in the file.

import { charts } from "./charts.js";
import { el, put } from "./dom.js";
import { digest, lanes } from "./lanes.js";
import { lessonPanel } from "./lesson.js";
import { linkViews } from "./linking.js";
import { forgettingMap } from "./map.js";
import { scoreboard } from "./scoreboard.js";
import { apply, goTo, startOver } from "./state.js";
import { sweep } from "./sweep.js";
import { currentTurn, timeline } from "./timeline.js";
import { t } from "./words.js";

const { vocabulary, update, lesson } = JSON.parse(document.getElementById("data").textContent);
const { title, about, model } = update.parts.conversation;
const root = document.getElementById("playground");

startOver(vocabulary);
const panel = lessonPanel();
const credits = t("Replies by {model}. Tokens counted with {tokenizer}.", {
  model: model?.name ?? t("the built-in finder and summarizer"),
  tokenizer: vocabulary.tokenizer,
});
put(
  root,
  el("header.toolbar", {}, el("h1", {}, title || "Memory Playground"), el("p.note", {}, about)),
  panel.node,
  el("div.stage", {}, el("h2.unseen", {}, t("Lanes")), timeline(), currentTurn(), digest(), lanes()),
  forgettingMap(),
  charts(),
  scoreboard(),
  sweep(),
  el("footer.note", {}, "Memory Playground. ", credits),
);
apply(update);
linkViews(root);
if (lesson) {
  goTo(1);
  panel.show(lesson, { guess: null }, { predict() {}, result: async () => lesson });
}
