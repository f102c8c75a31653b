// Talking to desk.py: actions one at a time, and a watch for news while anything is under way.

import { apply, emit, state } from "./state.js";
import { t } from "./words.js";

const RETRY_MILLISECONDS = 2000;

let server, visitor, visit, language, currentWishes;
let received = null;
let moment = null;
let queue = Promise.resolve();
let watching = null;
let watchAgain = false;
let newsAsked = 0;
let newsHad = 0;

// Storage can be forbidden, as in a frame with third-party cookies off.
export function stored(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem(`memory-playground.${key}`, value);
    return window[area].getItem(`memory-playground.${key}`);
  } catch {
    return value ?? null;
  }
}

// `wishes` says what to open, should the server ever forget this visit.
export function connect(gradioServer, wishes) {
  server = gradioServer;
  currentWishes = wishes;
  const secret = Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0"));
  visitor = stored("localStorage", "visitor") ?? stored("localStorage", "visitor", secret.join(""));
}

function resultOf(reply) {
  if (!reply) throw new Error(state.vocabulary ? t("The server cannot be reached. What you typed is still here.") : "The server cannot be reached.");
  if (reply.error) throw new Error(reply.error);
  return reply.result;
}

export async function begin(chosenLanguage, wishes) {
  const request = { visitor, language: chosenLanguage, action: "begin", arguments: { ...wishes, replaces: visit } };
  const welcome = resultOf(await server.act(request));
  [visit, language, received, moment] = [welcome.visit, chosenLanguage, null, null];
  return welcome;
}

let reopening = null;

function reopen(lostVisit) {
  if (visit !== lostVisit) return null;
  reopening ??= begin(language, currentWishes())
    .then((welcome) => welcome.problem && emit("problem", welcome.problem))
    .finally(() => (reopening = null));
  return reopening;
}

function post(action, values) {
  const request = { visitor, visit, language, action };
  if (values instanceof Blob) return server.act({ binary: true, data: { request: JSON.stringify(request), file: values } });
  return server.act({ ...request, arguments: values });
}

// `values` is an object of arguments, or a file. It rejects with a message that is fit to show.
export function act(action, values = {}) {
  const done = queue.then(async () => {
    const asked = visit;
    let reply = await post(action, values);
    if (reply?.gone) {
      await reopen(asked);
      if (reply.stale && state.status.saved) {
        watch();
        throw new Error(t("The conversation was reopened after a pause. Look it over, and try again."));
      }
      reply = await post(action, values);
    }
    if (reply) watch();
    return resultOf(reply);
  });
  queue = done.catch(() => {});
  return done;
}

// For buttons with nowhere of their own to show a failure.
export function request(action, values) {
  emit("problem", null);
  return act(action, values).catch((error) => emit("problem", error.message));
}

export function watch() {
  newsAsked += 1;
  watchAgain = true;
  watching ??= keepWatching().finally(() => (watching = null));
}

async function keepWatching() {
  while (watchAgain) {
    watchAgain = false;
    const [asked, covers] = [visit, newsAsked];
    const update = await server.watch({ visitor, visit, received, moment });
    emit("offline", !update);
    if (!update || update.gone || update.later) {
      const back = update?.gone && (await Promise.resolve(reopen(asked)).then(() => true, () => false));
      if (!back) await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      watchAgain = true;
    } else if (asked === visit) {
      [received, moment, newsHad] = [update.number, update.moment, covers];
      watchAgain ||= update.more;
      apply(update);
    }
  }
}

// Settles once the lanes have caught up with everything asked so far.
export async function settled() {
  await queue;
  while (newsHad < newsAsked || state.status.working) await new Promise((resolve) => setTimeout(resolve, 30));
}
