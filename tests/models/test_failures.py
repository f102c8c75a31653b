import json
import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from memories.conversation import ModelChoice
from memories.errors import ModelError, StoppedError
from memories.models.endpoint import Endpoint
from tests.mock_endpoint import KEY, chunks, events
from tests.support import ROOT, eventually

MODEL = ModelChoice("mock")
HELLO = [{"role": "user", "content": "Hello"}]
BEGUN = {"choices": [{"index": 0, "delta": {"role": "assistant", "content": "Well"}}]}
COME_BACK_LATER = {"Retry-After": "55", "Content-Length": "2"}
GEMINI = (
    '[{"error": {"message": "The input token count (9) exceeds the maximum number of tokens"}}]'
)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (chunks({"refusal": "I cannot "}, {"refusal": "help."}), "declined to answer: I cannot help."),
        (chunks({"content": "Well"}, finish="content_filter"), "content filter"),
        ((400, "The prompt triggered the content management policy"), "content filter"),
        ((403, "Country, region, or territory not supported"), "(403): Country, region"),
        ((403, f"{KEY[:12]}*** may not use this"), "[key] may not"),
        ((400, "API key not valid. Please pass a valid API key."), "refused the key"),
        (events(BEGUN, {"error": {"message": f"Overloaded for {KEY}"}}), "failed: Overloaded"),
        (events({"error": {"message": "Your input exceeds the context window"}}), "prompt is longer"),
        ((400, "prompt is too long: 210000 tokens > 200000 maximum"), "prompt is longer"),
        ((400, "Input tokens exceed the configured limit of 272000 tokens"), "prompt is longer"),
        (lambda handler: handler.send(400, GEMINI, "application/json"), "prompt is longer"),
        ((413, "Request too large on tokens per minute"), "tokens per minute"),
        ((404, "The model `mock` does not exist"), "has no model mock at"),
        (lambda handler: handler.send(200, "<html>Welcome</html>", "text/html"), "no chat API"),
        (lambda handler: handler.send(429, "{}", **{"Retry-After": "3600"}), "too many requests"),
        (lambda handler: handler.send(200, "", **{"Content-Length": "99"}), "broke off"),
        (chunks({"reasoning": "Hm"}, finish="length"), "ran out of tokens"),
    ],
)  # fmt: skip
def test_a_failure_names_its_true_cause_and_never_the_key(mock, caplog, answer, words):
    caplog.set_level(logging.DEBUG)
    mock.answer = lambda _: answer
    with pytest.raises(ModelError) as caught:
        Endpoint(mock.url, KEY).complete(MODEL, HELLO)
    assert words in str(caught.value)
    assert KEY[:12] not in f"{caught.value} {caught.value.__context__} {caplog.text}"


def test_an_address_without_v1_is_named_as_such(mock):
    endpoint = Endpoint(mock.url.removesuffix("/v1"), KEY)
    for ask in (endpoint.models, lambda: endpoint.complete(MODEL, HELLO)):
        with pytest.raises(ModelError, match="end in /v1"):
            ask()


def test_https_to_a_plain_server_is_named_as_such(mock):
    with pytest.raises(ModelError, match="secure connection"):
        Endpoint(mock.url.replace("http", "https"), KEY).models()


def test_a_reply_that_falls_silent_is_not_called_unanswered(mock):
    mock.answer = lambda _: "Well HOLD"
    with pytest.raises(ModelError, match="nothing came for 2 s"):
        Endpoint(mock.url, KEY, timeout=2).complete(MODEL, HELLO)


@pytest.mark.parametrize("address", ["localhost:1/v1", "http://", "http://[", "http://a:b/v1"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(ModelError, match="address"):
        Endpoint(address)


def test_spellings_of_one_address_share_a_fingerprint():
    same = ["https://a.test/v1", " HTTPS://A.test:443/v1/ ", "https://a.test/v1/chat/completions"]
    assert len({Endpoint(address, address[-3:]).fingerprint for address in same}) == 1
    assert Endpoint("https://a.test:8/v1").fingerprint != Endpoint(same[0]).fingerprint


def test_an_address_can_have_a_query(mock):
    mock.answer = lambda _: lambda handler: chunks({"content": handler.path})(handler)
    done = Endpoint(f"{mock.url}?api-version=1", KEY).complete(MODEL, HELLO)
    assert done.text == "/v1/chat/completions?api-version=1"


def test_an_endpoint_lists_its_models(mock):
    assert Endpoint(mock.url, KEY).models() == ["mock"]
    with pytest.raises(ModelError, match="refused the key"):
        Endpoint(mock.url, "wrong").models()


@pytest.mark.parametrize(
    "begin",
    [lambda _: None, events(BEGUN), lambda handler: handler.send(429, "{}", **COME_BACK_LATER)],
    ids=["before any byte", "in the reply", "waiting to retry"],
)  # fmt: skip
def test_stop_ends_every_call_and_closes_its_connection(mock, begin):
    begun, closed = [], []

    def hang(handler):
        begin(handler)
        begun.append(threading.get_ident())
        try:
            handler.rfile.read(1)  # returns once the client closes
        finally:
            closed.append(threading.get_ident())

    mock.answer, endpoint = lambda _: hang, Endpoint(mock.url, KEY, timeout=600)
    with ThreadPoolExecutor() as pool:
        calls = [pool.submit(endpoint.complete, MODEL, HELLO) for _ in range(3)]
        eventually(lambda: len(begun) == 3)
        endpoint.stop()
        assert all(isinstance(call.exception(30), StoppedError) for call in calls)
    eventually(lambda: len(closed) == 3)
    mock.answer = lambda _: "Hi"
    assert endpoint.complete(MODEL, HELLO).text == "Hi"
    assert len(mock.requests) == 4


def test_a_finished_call_leaves_no_connection_open(mock):
    closed = threading.Event()

    def keep_alive(handler):
        body = f"data: {json.dumps({'choices': [BEGUN['choices'][0] | {'finish_reason': 'stop'}]})}\n\n"
        handler.protocol_version = "HTTP/1.1"
        handler.send(200, body, **{"Content-Length": str(len(body))})
        handler.rfile.read(1)
        closed.set()

    mock.answer = lambda _: keep_alive
    assert Endpoint(mock.url, KEY).complete(MODEL, HELLO).text == "Well"
    eventually(closed.is_set)


def test_importing_the_endpoint_does_not_load_the_client_library():
    code = "import sys, memories.models.endpoint; sys.exit('openai' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
