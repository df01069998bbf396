"""Settings that come from environment variables."""

import os
import re

from extract.errors import UserError


def whole_number_setting(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise UserError(f"{name} is '{text}'. Set it to a whole number above 0, or unset it.")
    return int(text)
