// The live page's controls for the rules and prices of the bill.

import { act, request } from "./connection.js";
import { openDialog } from "./dialog.js";
import { button, el, labelled, numberIn, put } from "./dom.js";
import { t } from "./labels.js";
import { on, state } from "./state.js";

export function pricingControls() {
  const onchange = () => request("set_pricing", { pricing: { ...state.conversation.pricing, caching: caching.checked } });
  const caching = el("input", { type: "checkbox", id: "caching", onchange });
  on("data", () => {
    caching.checked = state.conversation.pricing.caching;
  });
  return [labelled(t("Prompt caching"), caching), button(t("Prices and rules"), showPricing)];
}

function showPricing() {
  const figure = (max, step = "any") => el("input", { type: "number", min: 0, max, step, oninput: () => (shown.model = "") });
  const boxes = { input_price: figure(1e6), output_price: figure(1e6), read: figure(1), write: figure(10), minimum: figure(1e7, "1"), minutes: figure(1e6) };
  const breakpoints = el("input", { type: "checkbox" });
  const model = el("input", { type: "text", maxlength: 200, placeholder: "gpt-4o", value: state.conversation.pricing.model || state.conversation.model?.name });
  const found = el("p.note", { role: "status" });
  let shown;
  let lookedUp = model.value;

  function show(pricing) {
    shown = { ...pricing };
    for (const [key, box] of Object.entries(boxes)) box.value = pricing[key] ?? "";
    breakpoints.checked = pricing.breakpoints;
  }

  async function lookUp() {
    show(await act("list_prices", { model: model.value }));
    lookedUp = model.value;
    put(found, t("List prices of {model}, in US dollars. Check them before you rely on them.", shown));
  }

  async function submit() {
    if (model.value.trim() && model.value !== lookedUp) await lookUp();
    const figures = Object.fromEntries(Object.entries(boxes).map(([key, box]) => [key, numberIn(box)]));
    await act("set_pricing", { pricing: { ...shown, ...figures, breakpoints: breakpoints.checked } });
  }

  show(state.conversation.pricing);
  const body = [
    el(
      "div.line",
      {},
      labelled(t("A model's name"), model),
      button(t("Look up its prices"), () => lookUp().catch((error) => put(found, error.message))),
    ),
    found,
    el(
      "div.figures",
      {},
      labelled(t("Price per million tokens in"), boxes.input_price),
      labelled(t("Price per million tokens out"), boxes.output_price),
      labelled(t("A cached token costs (a fresh one is 1)"), boxes.read),
      labelled(t("A token written to the cache costs"), boxes.write),
      labelled(t("Shortest prefix that is cached, in tokens"), boxes.minimum),
      labelled(t("Minutes until the cache expires"), boxes.minutes),
    ),
    labelled(t("A prefix is found only where an earlier prompt ended"), breakpoints),
  ];
  openDialog(t("Prices and rules"), body, {
    submit,
    confirm: t("Apply"),
    extra: { label: t("Back to the defaults"), run: () => act("set_pricing", { pricing: null }) },
  });
}
