"""An OpenAI-compatible server on loopback, whose model is a function that the test supplies."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKENS_IN, TOKENS_OUT = 100, 20


@dataclass
class Raw:
    """A reply that is no well-formed answer."""

    status: int = 200
    body: object = ""
    headers: dict = field(default_factory=dict)
    drips: bool = False


def completion(message, finish_reason="stop"):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant"} | message,
    }
    usage = {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT, "total_tokens": 120}
    return Raw(body={"id": "1", "object": "chat.completion", "choices": [choice], "usage": usage})


def says(role="other", amount_type=None, year=None, version=None, confidence="certain"):
    return locals()


def budget(year=None, version=None, **others):
    return says("amount", "budgeted", year, version, **others)


def actual(year=None):
    return says("amount", "actual_current_prices", year)


def reader(readings, year_axis="column"):
    """A model that knows columns by header or by index, and knows nothing else."""

    def answer(question):
        columns = [
            {"index": column["index"]}
            | (readings.get(column["header"]) or readings.get(column["index"]) or says("unknown"))
            for column in question["columns"]
        ]
        return {"columns": columns, "year_axis": year_axis}

    return answer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        asked = next(each["content"] for each in request["messages"] if each["role"] == "user")
        question, _ = json.JSONDecoder().raw_decode(asked)
        with server.lock:
            server.requests.append(request)
            server.questions.append(question)
            server.keys.append(self.headers["Authorization"])
            server.times.append(time.monotonic())
        reply = server.model(question)
        if not isinstance(reply, Raw):
            reply = completion(_message(request, json.dumps(reply)))
        is_text = isinstance(reply.body, str)
        body = (reply.body if is_text else json.dumps(reply.body)).encode()
        kind = "text/html" if is_text else "application/json"
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in ({"Content-Type": kind} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            while reply.drips:
                self.wfile.write(b" ")
                time.sleep(0.02)
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def _message(request, content):
    if "tools" not in request:
        return {"content": content}
    function = {"name": request["tools"][0]["function"]["name"], "arguments": content}
    return {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]}


@contextmanager
def serving(model=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.model, server.lock = model or reader({}), threading.Lock()
        server.requests, server.questions, server.keys, server.times = [], [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
