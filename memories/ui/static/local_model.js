// The model dialog's fields for a model that runs on the server itself.

import { lookUp } from "./connection.js";
import { el, labelled, put } from "./dom.js";
import { t } from "./labels.js";
import { state } from "./state.js";

const PREFIX = "local:";

export const isLocal = (model) => Boolean(model?.name.startsWith(PREFIX));

export function localLabel() {
  const { local, public: isPublic } = state.vocabulary;
  return isPublic ? t("{name}, run by this server (no key)", { name: local.model }) : t("A model on this machine (no key)");
}

export function localFields() {
  const { local, public: isPublic } = state.vocabulary;
  const { model } = state.conversation;
  const value = isLocal(model) && !isPublic ? model.name.slice(PREFIX.length) : local.model;
  const name = el("input", { required: true, value, autocomplete: "off", spellcheck: "false", onchange: refresh });
  const size = el("p", { id: "download-size", role: "status" });
  let shownFor = null;

  async function showSize() {
    const asked = name.value;
    shownFor = null;
    put(size, t("Asking for its size…"));
    const download = await lookUp("download_size", { name: asked }).catch((error) => {
      if (asked === name.value) put(size);
      throw error;
    });
    if (asked === name.value) {
      shownFor = asked;
      put(size, download ? t("Apply downloads {size} from Hugging Face, once.", { size: download }) : t("It is already downloaded."));
    }
    return download;
  }

  function refresh() {
    const asked = name.value;
    showSize().catch((error) => asked === name.value && put(size, error.message));
  }

  return {
    show() {
      refresh();
      return [
        !isPublic && labelled(t("A model on Hugging Face, or a folder"), name),
        size,
        el(
          "p.note",
          {},
          local.zeroGpu
            ? t("It runs on ZeroGPU, on your own daily quota. When that is used up, the built-in stand-ins carry on.")
            : t("It is free, and nothing that you type leaves the server. Without a GPU, a turn can take half a minute."),
        ),
      ];
    },
    // No download starts before its size has been on the screen.
    async confirmedName() {
      if (shownFor !== name.value && (await showSize())) throw new Error(t("Check the size, then press Apply again."));
      return name.value;
    },
  };
}
