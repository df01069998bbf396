"""Which model is asked about what, and how its server is reached."""

import os
from dataclasses import dataclass, field
from typing import Literal, cast, get_args

from pydantic import BaseModel

from extract.errors import UserError
from extract.run.settings import whole_number_setting

When = Literal["auto", "always", "off"]
InstructorMode = Literal["json_schema", "tools", "json", "md_json"]

MODEL_SETTING = "MUNIBUDGET_LLM_MODEL"


class Policy(BaseModel, frozen=True):
    """All that decides which stored answers shape a dataset."""

    model: str
    asks_about_all: bool = False
    proposes_codes: bool = False


@dataclass(frozen=True)
class Server:
    base_url: str | None
    api_key: str | None = field(default=None, repr=False)
    mode: InstructorMode = "json_schema"
    seconds: float = 30
    concurrency: int = 4
    max_calls: int = 200


def named_model() -> str:
    return os.environ.get(MODEL_SETTING, "").strip()


def policy_from_environment(when: When) -> Policy | None:
    """None means the rules alone."""
    if when == "off" or not named_model():
        return None
    codes = _choice("MUNIBUDGET_LLM_CODES", ("on", "off"), "off")
    return Policy(
        model=named_model(), asks_about_all=when == "always", proposes_codes=codes == "on"
    )


def server_from_environment() -> Server:
    mode = _choice("MUNIBUDGET_LLM_MODE", get_args(InstructorMode), Server.mode)
    return Server(
        base_url=os.environ.get("OPENAI_BASE_URL", "").strip() or None,
        api_key=os.environ.get("OPENAI_API_KEY", "").strip() or None,
        mode=cast(InstructorMode, mode),
        seconds=whole_number_setting("MUNIBUDGET_LLM_SECONDS", int(Server.seconds)),
        concurrency=whole_number_setting("MUNIBUDGET_LLM_CONCURRENCY", Server.concurrency),
        max_calls=whole_number_setting("MUNIBUDGET_LLM_MAX_CALLS", Server.max_calls),
    )


def _choice(name: str, choices: tuple[str, ...], default: str) -> str:
    text = os.environ.get(name, "").strip().lower() or default
    if text not in choices:
        raise UserError(f"{name} is '{text}'. Set it to one of {', '.join(choices)}, or unset it.")
    return text
