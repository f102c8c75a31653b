"""A strict OpenAI-compatible endpoint on loopback. It refuses what real providers refuse."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdef"


def objection(messages):
    roles = [message["role"] for message in messages]
    if "system" in roles[1:]:
        return "a system message must come first, and only once"
    if next(role for role in roles if role != "system") != "user":
        return "the history must start with a user message"
    waiting = set()
    for message in messages:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return "a tool result without its call"
            waiting.remove(message["tool_call_id"])
        elif waiting:
            return "a tool call without its result"
        else:
            waiting = {call["id"] for call in message.get("tool_calls", [])}
    return "a tool call without its result" if waiting else None


def is_summary(body):
    """Or any other upkeep: its request ends by asking what we know."""
    last_line = body["messages"][-1]["content"].rpartition("\n")[2]
    return last_line.startswith(("What do we ", "我们现在知道", "综合此前", "从新消息"))


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        key = self.headers["Authorization"].removeprefix("Bearer ")
        if self.path != "/v1/models":
            return self.refuse(404, "no such route")
        if self.server.key and key != self.server.key:
            return self.refuse(401, f"Incorrect API key provided: {key}")
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        return self.wfile.write(json.dumps({"object": "list", "data": [{"id": "mock"}]}).encode())

    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append(body)
        mock.keys.append(self.headers["Authorization"].removeprefix("Bearer "))
        if self.path.partition("?")[0] not in mock.routes:
            return self.refuse(404, "no such route")
        if mock.key and mock.keys[-1] != mock.key:
            return self.refuse(401, f"Incorrect API key provided: {mock.keys[-1]}")
        if why := "messages" in body and objection(body["messages"]):
            return self.refuse(400, why)
        time.sleep(mock.delay)
        answer = mock.answer(body)
        with suppress(OSError):  # the client may have given up
            if callable(answer):
                return answer(self)
            return self.refuse(*answer) if isinstance(answer, tuple) else self.stream(answer, body)
        return None

    def refuse(self, status, message):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps({"error": {"message": message}}).encode())

    def send(self, status, text, kind="text/event-stream", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def stream(self, answer, body):
        def send(delta, finish=None, **more):
            choices = (
                [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
            )
            chunk = {"id": "1", "object": "chat.completion.chunk", "model": body["model"]}
            self.wfile.write(
                f"data: {json.dumps(chunk | {'choices': choices} | more)}\n\n".encode()
            )

        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        send({"role": "assistant", "content": ""})
        if isinstance(answer, dict):
            function = {"name": "get_weather", "arguments": json.dumps(answer)}
            send(
                {"tool_calls": [{"index": 0, "id": "x", "type": "function", "function": function}]}
            )
        else:
            for word in answer.split(" "):
                if word == "BREAK":
                    return
                if word == "HOLD":
                    self.server.release.wait(60)
                else:
                    send({"content": f"{word} "})
        send({}, "stop")
        if body.get("stream_options", {}).get("include_usage"):
            send(None, usage={"prompt_tokens": 777, "completion_tokens": 5, "total_tokens": 782})
        self.wfile.write(b"data: [DONE]\n\n")


def events(*payloads):
    """An answer of exactly these server-sent events."""
    return lambda handler: handler.send(
        200, "".join(f"data: {json.dumps(p)}\n\n" for p in payloads)
    )


def chunks(*deltas, finish="stop", usage=None):
    """An answer of exactly these Chat Completions deltas."""
    choices = [{"index": 0, "delta": {"role": "assistant", **delta}} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": finish})
    return events(*({"choices": [choice]} for choice in choices), {"choices": [], "usage": usage})


@contextmanager
def mock_endpoint(key=KEY):
    """Set `answer` to a function of the request that gives text, tool arguments, or (status, why).
    It can also give a function of the handler, such as `chunks(...)`.
    In text, BREAK cuts the stream, and HOLD waits for `release`."""
    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
        mock.key, mock.keys, mock.requests, mock.delay = key, [], [], 0
        mock.routes = {"/v1/chat/completions"}
        mock.release = threading.Event()
        mock.answer = lambda body: f"I was sent {len(json.dumps(body['messages']))} characters."
        threading.Thread(target=mock.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield mock
        finally:
            mock.release.set()
            mock.shutdown()
