"""A model's answers, kept as readable files under DATA/llm/{model}/."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from extract.annotate.llm.questions import TableAnswer, TableQuestion
from extract.store.atomic import Stored


class StoredTable(Stored):
    model: str = ""
    question: TableQuestion | None = None
    answer: TableAnswer | None = None


@dataclass(frozen=True)
class AnswerStore:
    data_dir: Path
    model: str

    def path(self, kind: str, key: str) -> Path:
        folder = re.sub(r"[^\w.-]+|^\.", "_", self.model)[-80:]
        return self.data_dir / "llm" / folder / f"{kind}-{key}.json"

    def answer_to(self, question: TableQuestion) -> TableAnswer | None:
        """A damaged file is no answer, so its question is asked again."""
        answer = StoredTable.load(self.path("table", question.key(self.model))).answer
        return answer if answer and len(answer.columns) == len(question.columns) else None

    def keep(self, question: TableQuestion, answer: TableAnswer) -> None:
        stored = StoredTable(model=self.model, question=question, answer=answer)
        stored.save(self.path("table", question.key(self.model)), indent=2)

    def checksum(self, key: str) -> int | None:
        try:
            return zlib.crc32(self.path("table", key).read_bytes())
        except OSError:
            return None
