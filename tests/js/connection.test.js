// Losing the server or the session, against a fake server and a mock clock.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { act, begin, connect, watch } from "../../memories/ui/static/connection.js";
import { on, startOver, state } from "../../memories/ui/static/state.js";

globalThis.addEventListener = () => {};
globalThis.document = { documentElement: {} };

// Answers as router.py does. Gradio gives undefined for a request that fails.
class FakeServer {
  online = true;
  session = null;
  stale = false;
  opened = 0;
  said = [];
  attempts = 0;

  async act({ action, session, arguments: values }) {
    if (!this.online) return undefined;
    if (action === "begin") {
      this.opened += 1;
      this.session = `session ${this.opened}`;
      return { result: { session: this.session, language: "en", translations: {} } };
    }
    this.attempts += 1;
    if (session !== this.session) return { gone: true, stale: this.stale };
    this.said.push(values.text);
    return { result: this.said.length };
  }

  async watch({ session }) {
    if (!this.online) return undefined;
    if (session !== this.session) return { gone: true };
    return { fresh: true, parts: {}, texts: [], lanes: {}, turns: { from: 0, items: this.said.map((user) => ({ user })) } };
  }
}

let server, offline;
const shown = () => state.turns.map((turn) => turn.user);

async function pass(milliseconds) {
  for (let passed = 0; passed <= milliseconds; passed += 50) {
    await new Promise(setImmediate);
    mock.timers.tick(50);
  }
}

// What an action comes to: its result, or the message of its error.
async function send(text) {
  const outcome = act("send", { text }).catch((error) => error.message);
  await pass(200);
  return outcome;
}

beforeEach(async () => {
  mock.timers.enable({ apis: ["setTimeout"] });
  server = new FakeServer();
  connect(server, false);
  startOver(await begin("en"));
  on("offline", (value) => (offline = value));
  await send("one");
  server.attempts = 0;
});

afterEach(() => mock.timers.reset());

test("offline, an action fails and is not repeated, and the page catches up by itself", async () => {
  server.online = false;
  assert.match(await send("lost"), /cannot be reached/);
  await pass(10_000);
  assert.equal(offline, true);
  server.online = true;
  server.said.push("meanwhile");
  await pass(2500);
  assert.equal(offline, false);
  assert.deepEqual(shown(), ["one", "meanwhile"]);
  assert.equal(await send("two"), 3);
});

test("a session that is gone is reopened, and the action is repeated once", async () => {
  server.session = null;
  assert.equal(await send("two"), 2);
  assert.deepEqual([server.opened, server.attempts, shown()], [2, 2, ["one", "two"]]);
});

test("an action and a watch that both find the session gone reopen it once", async () => {
  server.session = null;
  watch();
  await Promise.all([act("send", { text: "two" }), send("three")]);
  assert.deepEqual([server.opened, shown()], [2, ["one", "two", "three"]]);
});

test("an action that fails again after reopening says so, and is not tried a third time", async () => {
  const answer = server.act.bind(server);
  server.act = (request) => {
    if (request.action === "send") server.session = null;
    return answer(request);
  };
  assert.match(await send("two"), /cannot be reached/);
  assert.deepEqual([server.attempts, server.said], [2, ["one"]]);
});

test("an action on a view that another tab has changed is refused, and the view is updated", async () => {
  Object.assign(server, { session: null, stale: true, said: ["one", "from another tab"] });
  assert.match(await send("two"), /Another tab changed/);
  assert.deepEqual([server.attempts, shown()], [1, ["one", "from another tab"]]);
  assert.equal(await send("two"), 3);
});

test("a stale session whose view turns out the same takes the action", async () => {
  Object.assign(server, { session: null, stale: true });
  assert.equal(await send("two"), 2);
  assert.deepEqual(shown(), ["one", "two"]);
});
