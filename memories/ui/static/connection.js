// Talking to router.py: actions one at a time, and a watch for updates while anything is under way.

import { stored } from "./browser_storage.js";
import { t } from "./labels.js";
import { apply, emit, state } from "./state.js";
import { currentWork } from "./tab_state.js";

const RETRY_MILLISECONDS = 2000;

let server, visitor, session, language;
let received = null;
let version = null;
let queue = Promise.resolve();
let watching = null;
let watchAgain = false;
let updatesAsked = 0;
let updatesHad = 0;
let openings = 0;

// With `resumes`, a reload takes up the session that it left. Its id is in storage only while the
// page is away, so a duplicated tab gets a session of its own.
export function connect(gradioServer, resumes) {
  server = gradioServer;
  const secret = Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0"));
  visitor = stored("localStorage", "visitor") ?? stored("localStorage", "visitor", secret.join(""));
  session = resumes ? stored("sessionStorage", "session") : null;
  stored("sessionStorage", "session", "");
  addEventListener("pagehide", () => stored("sessionStorage", "session", session ?? ""));
}

function resultOf(reply) {
  if (!reply || reply.gone)
    throw new Error(state.vocabulary ? t("The server cannot be reached. What you typed is still here.") : "The server cannot be reached.");
  if (reply.error) throw new Error(reply.error);
  return reply.result;
}

export async function begin(chosenLanguage) {
  const request = { visitor, language: chosenLanguage, action: "begin", arguments: { work: currentWork(), resumes: session } };
  const config = resultOf(await server.act(request));
  [session, language, received, version] = [config.session, chosenLanguage, null, null];
  openings += 1;
  return config;
}

let reopening = null;

function reopen(lostSession) {
  if (session !== lostSession) return null;
  reopening ??= begin(language)
    .then((config) => config.problem && emit("problem", config.problem))
    .finally(() => (reopening = null));
  return reopening;
}

function post(action, values) {
  const request = { visitor, session, language, action };
  if (values instanceof Blob) return server.act({ binary: true, data: { request: JSON.stringify(request), file: values } });
  return server.act({ ...request, arguments: values });
}

// `values` is an object of arguments, or a file. It rejects with a message that is fit to show.
export function act(action, values = {}) {
  const done = queue.then(async () => {
    const asked = session;
    let reply = await post(action, values);
    if (reply?.gone) {
      const seen = onScreen();
      await reopen(asked);
      if (reply.stale) {
        watch();
        await arrived();
        if (onScreen() !== seen) throw new Error(t("Another tab changed this conversation. It is up to date now; try again."));
      }
      reply = await post(action, values);
    }
    watch(); // after a failure too, so that the page notices when the server is back
    return resultOf(reply);
  });
  queue = done.catch(() => {});
  return done;
}

const onScreen = () => JSON.stringify([state.turns, state.lineup.map(({ spec }) => spec), state.facts.map(({ question }) => question)]);

// It goes past the queue, since what it stops may be the action that holds the queue up.
export const stop = () => post("stop", {}).then(watch);

// For a question that changes nothing. It goes past the queue, so that a slow answer holds nothing up.
export async function lookUp(action, values = {}) {
  const reply = await post(action, values);
  return reply?.gone ? act(action, values) : resultOf(reply);
}

// For buttons with nowhere of their own to show a failure.
export function request(action, values) {
  emit("problem", null);
  return act(action, values).catch((error) => emit("problem", error.message));
}

export function watch() {
  updatesAsked += 1;
  watchAgain = true;
  watching ??= keepWatching().finally(() => (watching = null));
}

async function keepWatching() {
  while (watchAgain) {
    watchAgain = false;
    const [asked, covers, opened] = [session, updatesAsked, openings];
    const update = await server.watch({ visitor, session, received, version });
    emit("offline", !update);
    if (!update || update.gone || update.later) {
      const back =
        update?.gone &&
        (await Promise.resolve(reopen(asked)).then(
          () => true,
          () => false,
        ));
      if (!back) await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      watchAgain = true;
    } else if (opened !== openings) {
      watchAgain = true; // it was asked for before the page started over
    } else {
      [received, version, updatesHad] = [update.number, update.version, covers];
      watchAgain ||= update.more;
      apply(update);
    }
  }
}

// Settles once the page shows the result of everything asked so far.
export const arrived = () => until(() => updatesHad >= updatesAsked);

// Settles once the lanes have caught up with everything asked so far.
export async function settled() {
  await queue;
  await until(() => updatesHad >= updatesAsked && !state.status.working);
}

async function until(isTrue) {
  while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 30));
}
