// Talking to desk.py: actions one at a time, and a watch for news while anything is under way.

import { apply, emit, state } from "./state.js";
import { stored } from "./storage.js";
import { t } from "./words.js";
import { currentWork } from "./work.js";

const RETRY_MILLISECONDS = 2000;

let server, visitor, visit, language;
let received = null;
let moment = null;
let queue = Promise.resolve();
let watching = null;
let watchAgain = false;
let newsAsked = 0;
let newsHad = 0;
let openings = 0;

// With `resumes`, a reload takes up the visit that it left. The ticket is in storage only while the
// page is away, so a duplicated tab gets a visit of its own.
export function connect(gradioServer, resumes) {
  server = gradioServer;
  const secret = Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0"));
  visitor = stored("localStorage", "visitor") ?? stored("localStorage", "visitor", secret.join(""));
  visit = resumes ? stored("sessionStorage", "visit") : null;
  stored("sessionStorage", "visit", "");
  addEventListener("pagehide", () => stored("sessionStorage", "visit", visit ?? ""));
}

function resultOf(reply) {
  if (!reply) throw new Error(state.vocabulary ? t("The server cannot be reached. What you typed is still here.") : "The server cannot be reached.");
  if (reply.error) throw new Error(reply.error);
  return reply.result;
}

export async function begin(chosenLanguage) {
  const request = { visitor, language: chosenLanguage, action: "begin", arguments: { work: currentWork(), resumes: visit } };
  const welcome = resultOf(await server.act(request));
  [visit, language, received, moment] = [welcome.visit, chosenLanguage, null, null];
  openings += 1;
  return welcome;
}

let reopening = null;

function reopen(lostVisit) {
  if (visit !== lostVisit) return null;
  reopening ??= begin(language)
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
    const [asked, covers, opened] = [visit, newsAsked, openings];
    const update = await server.watch({ visitor, visit, received, moment });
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
      [received, moment, newsHad] = [update.number, update.moment, covers];
      watchAgain ||= update.more;
      apply(update);
    }
  }
}

// Settles once the page shows the result of everything asked so far.
export const arrived = () => until(() => newsHad >= newsAsked);

// Settles once the lanes have caught up with everything asked so far.
export async function settled() {
  await queue;
  await until(() => newsHad >= newsAsked && !state.status.working);
}

async function until(isTrue) {
  while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 30));
}
