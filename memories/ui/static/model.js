// Choosing the model, and the conversation's other settings.

import { act, lookUp } from "./connection.js";
import { confirmFinal, openDialog } from "./dialog.js";
import { button, el, labelled, numberIn, put, select } from "./dom.js";
import { withinLimit } from "./files.js";
import { t } from "./labels.js";
import { isLocal, localFields, localLabel } from "./local_model.js";
import { ACCOUNT, signInPanel } from "./sign_in.js";
import { state } from "./state.js";
import { keepWork, own } from "./tab_state.js";

const MODELS_SHOWN = 6;

export function showModel() {
  const { local, public: isPublic } = state.vocabulary;
  const providers = { ...state.vocabulary.providers };
  const { model, system } = state.conversation;
  const choices = [
    ["", t("Built-in finder and summarizer (no key)")],
    ...(local ? [["local", localLabel()]] : []),
    ...Object.entries(providers).map(([key, { label }]) => [key, key === "host" ? t("The host's model: {name}", { name: label }) : label]),
    ...(isPublic ? [] : [["other", t("Another OpenAI-compatible endpoint")]]),
  ];
  // A conversation with a model never opens on "built-in", where Apply would drop that model.
  const remote = choices.map(([key]) => key).filter((key) => key && key !== "local");
  const earlier = [own.provider, "other", remote[0]].find((each) => remote.includes(each));
  const suggested = local && (!model || isLocal(model) || !earlier) ? "local" : (model && earlier) || "";
  const provider = select(choices, suggested, { onchange: () => draw(true) });
  const address = el("input", { type: "url", required: true, value: own.address, placeholder: "http://localhost:8080/v1" });
  const name = el("input", { required: true, value: model?.name, list: "offered", autocomplete: "off" });
  const [offered, listing] = [el("datalist", { id: "offered" }), el("span.note", { role: "status" })];
  const effort = select([["", t("automatic")], ...state.vocabulary.efforts.map((each) => [each, each])], model?.effort ?? "");
  const key = el("input", { type: "password", autocomplete: "off", placeholder: state.status.connected ? t("unchanged") : null });
  const temperature = el("input", { type: "number", min: 0, max: 2, step: "any", value: model?.temperature });
  const length = el("input", { type: "number", min: 1, required: true, value: model?.reply_tokens ?? 400 });
  const prompt = el("textarea", { rows: 2 }, system);
  const fields = el("div.fields");
  const localModel = local && localFields();
  const ollama = el("div.line", { id: "ollama", hidden: true });

  async function offerOllama() {
    const { base_url, models } = await lookUp("find_ollama");
    if (!models.length) return;
    providers.ollama = { ...providers.ollama, base_url, model: models[0], models };
    const use = (chosen) => {
      provider.value = "ollama";
      draw(true);
      name.value = chosen;
    };
    ollama.hidden = false;
    put(
      ollama,
      el("span.note", {}, t("Ollama is running here, with:")),
      models.slice(0, MODELS_SHOWN).map((each) => button(each, () => use(each))),
    );
  }

  async function listModels() {
    put(listing, t("Working…"));
    try {
      const names = await act("list_models", { provider: provider.value, base_url: address.value, key: key.value });
      put(
        offered,
        names.map((each) => el("option", { value: each })),
      );
      put(
        listing,
        t("It offers {count} model(s): {names}", {
          count: names.length,
          names: names.slice(0, MODELS_SHOWN).join(", ") + (names.length > MODELS_SHOWN ? "…" : ""),
        }),
      );
      if (!name.value && names.length) [name.value] = names;
    } catch (error) {
      put(listing, error.message);
    }
  }

  function draw(changed) {
    if (changed) {
      address.value = providers[provider.value]?.base_url ?? "";
      name.value = (!state.status.connected && !isLocal(model) && model?.name) || (providers[provider.value]?.model ?? "");
      key.value = "";
      put(
        offered,
        providers[provider.value]?.models?.map((each) => el("option", { value: each })),
      );
      put(listing);
    }
    temperature.placeholder = provider.value === "local" ? "0" : t("the model's own");
    const visitors = !["host", "local"].includes(provider.value);
    const builtIn = t(
      "The finder looks up the answer in the conversation, and each lane quotes it if its prompt holds it. The summarizer picks whole sentences. Neither is a language model.",
    );
    put(
      fields,
      !provider.value
        ? [el("p.note", {}, builtIn), choices.length === 1 && el("p.note", {}, t("The host has listed no endpoints."))]
        : [
            provider.value === "local" && localModel.show(),
            visitors && !isPublic && labelled(t("Address"), address),
            visitors && [
              provider.value !== ACCOUNT && labelled(t("API key"), key),
              labelled(t("Model name"), name),
              offered,
              el("div.line", {}, button(t("List its models"), listModels), listing),
            ],
            visitors &&
              provider.value !== ACCOUNT &&
              el("p.note", {}, t("The key stays in the server's memory for this visit. It is never saved, logged or exported.")),
            el(
              "div.line",
              {},
              labelled(t("Temperature"), temperature),
              labelled(t("Reply length, in tokens"), length),
              visitors && labelled(t("Reasoning effort"), effort),
            ),
            labelled(t("System prompt"), prompt),
          ],
    );
  }

  async function submit() {
    if (!provider.value) return act("disconnect");
    const settings = { temperature: numberIn(temperature), reply_tokens: numberIn(length), effort: effort.value || null, system: prompt.value };
    if (provider.value === "local") return act("connect", { provider: "local", name: await localModel.confirmedName(), ...settings });
    await act("connect", { provider: provider.value, base_url: address.value, name: name.value, key: key.value, ...settings });
    return keepWork({ provider: provider.value, address: address.value });
  }
  if (!isPublic) offerOllama().catch(() => {}); // it is only an offer
  draw(false);
  openDialog(t("Model"), [signInPanel(provider, name), labelled(t("Who replies and summarizes"), provider), ollama, fields], { submit, confirm: t("Apply") });
}

export function showSettings() {
  const { conversation } = state;
  const [system, notes] = [el("textarea", { rows: 2 }, conversation.system), el("textarea", { rows: 5 }, conversation.notes)];
  const [tool, redacts] = [conversation.toolkit, conversation.redact].map((value) => el("input", { type: "checkbox", checked: Boolean(value) }));
  const problem = el("p.problem", { role: "alert" });
  async function onchange() {
    try {
      notes.value = [notes.value, await act("read_notes", withinLimit(file.files[0]))].filter(Boolean).join("\n");
    } catch (error) {
      put(problem, error.message);
    }
  }
  const file = el("input", { type: "file", onchange });
  const body = [
    labelled(t("System prompt"), system),
    labelled(t("Reference notes, which the searching lanes look through beside the conversation"), notes),
    labelled(t("Add a text file to the notes"), file),
    problem,
    labelled(t("Give the assistant a weather tool (sample data)"), tool),
    labelled(t("Mask phone, card and ID numbers and e-mail addresses"), redacts),
  ];
  async function submit() {
    const warning = t(
      "This is final. Masking rewrites what was already said and saved, and Undo cannot bring it back. A fact whose answer is masked is no longer tracked.",
    );
    if (redacts.checked && !conversation.redact && !(await confirmFinal(t("Turn masking on"), warning, t("Mask for good")))) {
      redacts.checked = false;
      throw new Error(t("Masking stays off. Nothing was changed."));
    }
    await act("configure", { system: system.value, notes: notes.value, toolkit: tool.checked ? "weather" : "", redacts: redacts.checked });
  }
  openDialog(t("Settings"), body, { submit, confirm: t("Apply") });
}
