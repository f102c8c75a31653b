// A link to exactly this view, and the stored copies that such links can need.

import { act, settled } from "./connection.js";
import { openDialog, showText } from "./dialog.js";
import { button, el, put } from "./dom.js";
import { t } from "./labels.js";
import { keptFor, when } from "./saved_chats.js";
import { state } from "./state.js";

const linkTo = (query) => `${location.origin}${location.pathname}?${query}&lang=${state.vocabulary.language}`;
const atThisTurn = (query) => linkTo(state.turn ? `${query}&turn=${state.turn}` : query);

export async function showShare() {
  const { query, copies } = await act("link");
  const earlier = copies.length > 0 && [el("h3", {}, t("Copies that you have shared")), el("div.rows", {}, copies.map(copyRow))];
  if (query !== null)
    return showText(t("Share"), atThisTurn(query), t("This link opens what you see. It has nothing that you typed, so nothing is stored."), earlier);

  async function submit() {
    await settled();
    showText(t("Share"), atThisTurn(await act("share")), t("Whoever opens this link gets a copy of their own. You can withdraw it here, under Share."));
  }
  const what = t(
    "This view has text that was typed or imported. To share it, a read-only copy is stored on this server, and anyone with the link can read it. It never holds a key.",
  );
  const lifetime = keptFor() ? t("The copy stays for {time}, or until you withdraw it.", { time: keptFor() }) : t("The copy stays until you withdraw it.");
  const later = t("What you change, mask or delete later does not reach it.");
  return openDialog(t("Share"), [el("p", {}, what), el("p.note", {}, lifetime, " ", later), earlier], { submit, confirm: t("Store a copy and make a link") });
}

function copyRow({ name, title, updated }) {
  const label = el("div", {}, el("a", { href: linkTo(`shared=${name}`), target: "_blank" }, title || t("Untitled")), el("p.note", {}, when(updated)));
  const withdraw = () =>
    act("withdraw", { name }).then(
      () => put(row, el("p.note", {}, t("Withdrawn."))),
      (error) => label.append(el("p.problem", {}, error.message)),
    );
  const row = el("div.line.saved", {}, label, button(t("Withdraw"), withdraw));
  return row;
}
