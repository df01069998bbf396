"""Requests that cannot be answered."""

from http import HTTPStatus


class Refusal(Exception):
    """`key` names the explanation in messages/, so that it is given in the reader's language."""

    def __init__(self, status: HTTPStatus, key: str, **values: object) -> None:
        super().__init__(key)
        self.status, self.key, self.values = status, key, values

    @property
    def title(self) -> str:
        if self.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return "error.unavailable"
        return "error.not_found" if self.status == HTTPStatus.NOT_FOUND else "error.bad_request"


def not_found(key: str, **values: object) -> Refusal:
    return Refusal(HTTPStatus.NOT_FOUND, key, **values)
