// On ZeroGPU, huggingface.co vouches for the visitor with headers that it hands to the embedded page.
// Gradio asks for them before an event, but not before a server function, which is what the page calls.

import { state } from "./state.js";

const HUB = "https://huggingface.co";
const PATIENCE_MILLISECONDS = 2000;

function quotaHeaders() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const finish = (headers) => {
      port1.close();
      resolve(headers ?? {});
    };
    port1.onmessage = ({ data }) => finish(data);
    setTimeout(finish, PATIENCE_MILLISECONDS);
    window.parent.postMessage("zerogpu-headers", HUB, [port2]);
  });
}

// A server function takes no headers, so they are added where Gradio's client calls fetch.
export function sendQuotaHeaders() {
  if (!location.hostname.endsWith(".hf.space")) return;
  const plainFetch = window.fetch;
  window.fetch = async (address, options) => {
    const isAction = String(address).includes("/component_server") && !String(options?.body).includes('"fn_name":"watch"');
    // Gradio sets this flag once the page around it has answered.
    if (!(isAction && state.vocabulary?.local?.zeroGpu && Reflect.get(window, "supports_zerogpu_headers"))) return plainFetch(address, options);
    const headers = new Headers(options?.headers);
    for (const [name, value] of Object.entries(await quotaHeaders())) headers.set(name, value);
    return plainFetch(address, { ...options, headers });
  };
}
