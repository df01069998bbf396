"""Put questions to an OpenAI-compatible server through instructor. No failure here is fatal."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel

from extract.annotate.llm.settings import Server
from extract.http.manners import seconds_asked

MAX_TRIES = 3
FIRST_PAUSE_SECONDS, MAX_PAUSE_SECONDS = 0.5, 60
# After so many questions in a row fail, the rest would most likely fail too.
MAX_FAILURES_IN_A_ROW = 4
# An answer needs about 50 a column. The rest is room for a model that reasons first.
MAX_ANSWER_TOKENS = 4096
_MAX_QUOTED_CHARACTERS = 160


@dataclass
class Usage:
    # HTTP requests, retries included.
    calls: int = 0
    cache_hits: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    unanswered: int = 0
    # Why questions went unanswered, each cause once.
    failures: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        calls = f"{self.calls:,} call{'s' * (self.calls != 1)}"
        hits = f"{self.cache_hits:,} cache hit{'s' * (self.cache_hits != 1)}"
        return f"{calls}, {hits}, {self.input_tokens:,} tokens in and {self.output_tokens:,} out"


@dataclass(frozen=True)
class Request:
    prompt: str
    question: BaseModel
    form: type[BaseModel]
    # Called as soon as the answer comes, so that a killed build keeps what it paid for.
    keep: Callable[[Any], None]


class _Failure(Exception):
    def __init__(self, cause: str, *, is_final: bool = False) -> None:
        super().__init__(cause)
        self.is_final = is_final


class Client:
    """One run's conversation with a server. Its cap and its patience span all calls of `ask`."""

    def __init__(self, model: str, server: Server) -> None:
        self.model, self.server, self.usage = model, server, Usage()
        self._has_given_up = False
        self._failures_in_a_row = 0
        self._paused_until = 0.0
        self._latest_deadlines: dict[asyncio.Timeout, float] = {}
        # OpenAI's newer models refuse the older name, and Ollama silently ignores the newer.
        token_limit = "max_tokens" if server.base_url else "max_completion_tokens"
        self._options: dict[str, Any] = {"temperature": 0, token_limit: MAX_ANSWER_TOKENS}

    def ask(self, requests: Sequence[Request], on_each: Callable[[], None] = lambda: None) -> None:
        if requests and not self._has_given_up:
            self._check_settings()
        if self._has_given_up:
            self.usage.unanswered += len(requests)
        elif requests:
            asyncio.run(self._ask_all(requests, on_each))

    def _check_settings(self) -> None:
        url, key = self.server.base_url, self.server.api_key
        if not url and not key:
            self._note(_Failure("neither OPENAI_API_KEY nor OPENAI_BASE_URL is set", is_final=True))
        elif url and not _is_http_address(url):
            self._note(_Failure("OPENAI_BASE_URL is not an http(s) address", is_final=True))
        elif key and not (key.isascii() and key.isprintable()):
            self._note(_Failure("OPENAI_API_KEY has characters that no key has", is_final=True))

    async def _ask_all(self, requests: Sequence[Request], on_each: Callable[[], None]) -> None:
        import instructor
        import openai

        logging.getLogger("instructor").setLevel(logging.CRITICAL)  # It logs each failed attempt.
        slots = asyncio.Semaphore(self.server.concurrency)
        # Retries are ours, so that each counts towards the cap and one 429 pauses every call.
        async with openai.AsyncOpenAI(
            base_url=self.server.base_url,
            api_key=self.server.api_key or "none",
            timeout=None,
            max_retries=0,
        ) as api:

            async def create(**arguments: Any) -> Any:
                return await self._send(api.chat.completions.create, arguments)

            extract = instructor.patch(
                create=create, mode=instructor.Mode[self.server.mode.upper()]
            )

            async def ask_one(request: Request) -> None:
                async with slots:
                    answer = None if self._has_given_up else await self._answer(extract, request)
                if answer is None:
                    self.usage.unanswered += 1
                else:
                    request.keep(answer)
                on_each()

            await asyncio.gather(*map(ask_one, requests))

    async def _answer(self, extract: Any, request: Request) -> Any:
        messages = [
            {"role": "system", "content": request.prompt},
            {"role": "user", "content": request.question.model_dump_json()},
        ]
        try:
            # Never pass `context`: instructor would then render the document's text as Jinja.
            answer = await extract(
                model=self.model, messages=messages, response_model=request.form, max_retries=1
            )
        except Exception as error:  # Whatever a server sends, the build goes on.
            cause = error if isinstance(error, _Failure) else error.__cause__
            advice = "try another MUNIBUDGET_LLM_MODE or model"
            unfit = _Failure(f"its answer did not fit the form asked for ({advice})")
            self._note(cause if isinstance(cause, _Failure) else unfit)
            return None
        self._failures_in_a_row = 0
        return answer

    def _note(self, failure: _Failure) -> None:
        self._failures_in_a_row += 1
        self._has_given_up |= failure.is_final or self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW
        if str(failure) not in self.usage.failures:
            self.usage.failures.append(str(failure))

    async def _send(self, create: Any, arguments: dict[str, Any]) -> Any:
        import openai

        attempt = 0
        while True:
            await self._take_turn()
            pause, options = FIRST_PAUSE_SECONDS * 2**attempt, dict(self._options)
            try:
                async with self._deadline():
                    response = await create(**arguments, **options)
                return self._counted(response)
            except TimeoutError:
                limit = f"{self.server.seconds:g} s (MUNIBUDGET_LLM_SECONDS)"
                raise _Failure(f"the server did not answer within {limit}") from None
            except openai.APIConnectionError:
                failure = _Failure("the server cannot be reached (OPENAI_BASE_URL)", is_final=True)
            except openai.APIStatusError as error:
                failure, status = self._failure_of(error), error.status_code
                if status in (400, 422) and (bad := [n for n in options if n in error.message]):
                    self._do_without(bad[0])
                    continue
                pause = _seconds_to_wait(error) or pause
                if status not in (408, 429) and status < 500 or pause > MAX_PAUSE_SECONDS:
                    raise failure from None
            attempt += 1
            if attempt == MAX_TRIES:
                raise failure
            self._paused_until = max(self._paused_until, time.monotonic() + pause)

    def _do_without(self, option: str) -> None:
        """Some models accept no temperature, and some servers only the token limit's newer name."""
        if self._options.pop(option, None) and option == "max_tokens":
            self._options["max_completion_tokens"] = MAX_ANSWER_TOKENS

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        """For the whole answer, since a server may drip it byte by byte.

        A server such as Ollama answers one call at a time and queues the others. So each answer
        starts their time anew, up to the time that a full queue may take.
        """
        now, seconds = asyncio.get_running_loop().time, self.server.seconds
        async with asyncio.timeout(seconds) as own:
            self._latest_deadlines[own] = now() + seconds * self.server.concurrency
            try:
                yield
            finally:
                del self._latest_deadlines[own]
        for waiting, latest in self._latest_deadlines.items():
            if not waiting.expired():
                waiting.reschedule(min(now() + seconds, latest))

    async def _take_turn(self) -> None:
        while (wait := self._paused_until - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        if self.usage.calls >= self.server.max_calls:
            cap = f"{self.server.max_calls} (MUNIBUDGET_LLM_MAX_CALLS)"
            raise _Failure(f"the calls reached their cap of {cap}", is_final=True)
        self.usage.calls += 1

    def _counted(self, response: Any) -> Any:
        usage = getattr(response, "usage", None)
        self.usage.input_tokens += _count(getattr(usage, "prompt_tokens", 0))
        self.usage.output_tokens += _count(getattr(usage, "completion_tokens", 0))
        if not getattr(response, "choices", None):
            raise _Failure("the server's reply is no chat completion (OPENAI_BASE_URL)")
        choice = response.choices[0]
        if choice.finish_reason == "content_filter" or getattr(choice.message, "refusal", None):
            raise _Failure("it refused to answer")
        if choice.finish_reason == "length":
            raise _Failure("its answer was cut off")
        return response

    def _failure_of(self, error: Any) -> _Failure:
        status = error.status_code
        if status in (401, 403):  # The reply is not quoted: it may repeat the key.
            return _Failure(f"the server refused the key ({status}, OPENAI_API_KEY)", is_final=True)
        if status == 404:
            names = "MUNIBUDGET_LLM_MODEL, OPENAI_BASE_URL"
            return _Failure(f"the server has no such model or path (404, {names})", is_final=True)
        if status == 429:
            return _Failure("the server's rate limit or quota is used up (429)", is_final=True)
        if status >= 500:
            return _Failure(f"the server failed ({status})")
        quoted = " ".join(str(_details_of(error).get("message")).split())
        if self.server.api_key:
            quoted = quoted.replace(self.server.api_key, "…")
        return _Failure(
            f'the server rejected the request ({status}: "{quoted[:_MAX_QUOTED_CHARACTERS]}"; '
            "try another MUNIBUDGET_LLM_MODE)"
        )


def _count(tokens: object) -> int:
    return tokens if isinstance(tokens, int) else 0


def _is_http_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and url.isprintable()


def _details_of(error: Any) -> dict[str, Any]:
    """Gemini wraps the usual error object in a list."""
    body = error.body[0] if isinstance(error.body, list) and error.body else error.body
    body = body.get("error", body) if isinstance(body, dict) else body
    return body if isinstance(body, dict) else {"message": body}


def _seconds_to_wait(error: Any) -> float:
    """Most servers say in a header. Gemini says in the body, as `"retryDelay": "41s"`."""
    details = _details_of(error).get("details")
    listed = (
        [each for each in details if isinstance(each, dict)] if isinstance(details, list) else []
    )
    delays = [str(each.get("retryDelay", "")).removesuffix("s") for each in listed]
    return max(map(seconds_asked, [error.response.headers.get("retry-after", ""), *delays]))
