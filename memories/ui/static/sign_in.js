// "Sign in with Hugging Face", in the model dialog. The sign-in runs in another tab, and the token stays on the server.

import { act } from "./connection.js";
import { button, el, put } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";
import { own } from "./tab_state.js";

export const ACCOUNT = "account";
const POLL_MILLISECONDS = 1000;

// `provider` and `modelName` are fields of the dialog's form.
export function signInPanel(provider, modelName) {
  if (!state.vocabulary.signIn) return null;
  const home = state.vocabulary.signIn.origin || new URL(import.meta.url).origin;
  if (home !== location.origin)
    return el("p.note", {}, el("a", { href: home, target: "_blank" }, t("To sign in with Hugging Face, open the playground at its own address.")));

  const node = el("div.sign-in", { role: "status" });
  let shown, timer;
  const showProblem = (error) => {
    shown = undefined;
    put(node, el("p.problem", {}, error.message));
  };

  async function refresh() {
    const account = await act("account");
    if (account.name !== shown) put(node, account.name ? signedIn(account) : signedOut(account));
    if (account.name && shown === null) node.querySelector("button").focus();
    shown = account.name;
  }

  // The other tab cannot tell this one: Hugging Face's pages may cut the link between the two.
  function poll() {
    clearTimeout(timer);
    if (node.isConnected && !shown) timer = setTimeout(() => refresh().catch(showProblem).then(poll), POLL_MILLISECONDS);
  }

  function signedOut({ id }) {
    const href = `/login/huggingface?${new URLSearchParams({ account: id, lang: state.vocabulary.language })}`;
    return [
      el("a", { href, target: "_blank", onclick: poll, onauxclick: poll, oncontextmenu: poll }, t("Sign in with Hugging Face")),
      el("span.note", {}, t("Use a model on your own account's credit. It opens in a new tab, and your work stays here.")),
    ];
  }

  function signedIn({ name }) {
    // After a new sign-in, the visitor goes on with the model that they had.
    const model = (own.provider === ACCOUNT && state.conversation.model?.name) || state.vocabulary.providers[ACCOUNT].model;
    function use() {
      provider.value = ACCOUNT;
      provider.dispatchEvent(new Event("change"));
      modelName.value = model;
      provider.form.requestSubmit();
    }
    const signOut = () => act("sign_out").then(refresh).catch(showProblem);
    return [
      button(t("Use {model}", { model }), use, { class: "primary" }),
      el("span", {}, t("Signed in as {name}.", { name })),
      button(t("Sign out"), signOut),
    ];
  }

  refresh().catch(showProblem);
  return node;
}
