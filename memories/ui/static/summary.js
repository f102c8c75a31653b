// A summary or profile, with what a turn added and removed.

import { el } from "./dom.js";
import { piecesOf } from "./state.js";
import { t } from "./words.js";

// A model writes paragraphs, so the comparison is sentence by sentence.
function sentences(context, kind) {
  const lines = piecesOf(context, kind).flatMap((piece) => piece.lines);
  return lines.flatMap((line) => line.split(/(?<=[a-z\d]{3}[.!?]) (?=[A-Z])|(?<=[。！？])(?=.)/));
}

function line(kind, text, change) {
  const [, key, value] = (kind === "profile" && text.match(/^(.{1,40}?)[:：] ?(.*)$/)) || [];
  const content = key ? [el("b", {}, key), el("span", {}, value)] : text;
  return el(key ? "li.row" : "li", {}, change ? el(change, {}, content) : content);
}

export function summaryAt(lane, turn, when = "after") {
  return ["profile", "summary"].map((kind) => {
    const now = sentences(lane.steps[turn - 1]?.[when], kind);
    const before = sentences(lane.steps[turn - 2]?.[when], kind);
    if (!now.length && !before.length) return null;
    const removed = before.filter((text) => !now.includes(text));
    const added = now.filter((text) => !before.includes(text));
    const changes = (added.length || removed.length) > 0 && ` +${added.length} −${removed.length}`;
    const picked = piecesOf(lane.steps[turn - 1]?.[when], kind).some(({ origins }) => origins.length && origins.every(Boolean));
    const how = kind === "profile" ? t("Picked without a model") : t("Sentences picked without a model");
    return el(
      "div.piece.summarized",
      {},
      el("b", {}, "≈ ", kind === "profile" ? t("Profile") : t("Summary"), el("span.note", {}, changes)),
      picked && el("p.note.picked", {}, how),
      el("ul", {}, now.map((text) => line(kind, text, added.includes(text) && "ins")), removed.map((text) => line(kind, text, "del"))),
    );
  });
}
