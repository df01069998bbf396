"""A model's chart codes. Only SQL knows which labels nothing matched, so these follow a dbt run."""

from collections import defaultdict

from extract import land
from extract.annotate.llm.client import Client, Request
from extract.annotate.llm.codes import CodeBook
from extract.annotate.llm.store import AnswerStore
from extract.contracts.scoped import Side
from extract.run.plan import Receipts, ask
from extract.run.reporting import Reporter
from extract.store.atomic import seal_files
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import open_dataset

SIDES: tuple[Side, ...] = ("income", "expense")

_UNMATCHED = """
select distinct sources.muni_id, sources.document_stem, typed.side, lines.label
from int_rows_coded as coded
inner join int_row_sources as sources using (row_id)
inner join int_rows_gathered as lines using (row_id)
inner join int_rows_typed as typed using (row_id)
where coded.is_unmatched
order by all
"""


def land_model_codes(
    data: DataDir, receipts: Receipts, store: AnswerStore, client: Client | None, reporter: Reporter
) -> bool:
    """Land each document's proposals, and return whether any changed. Only a client asks."""
    from extract.land.tables import write_codes

    with open_dataset(data.root) as dataset:
        unmatched = dataset.execute(_UNMATCHED).fetchall()
    books = {side: CodeBook(store, side) for side in SIDES}
    if client:
        requests: list[Request] = []
        for side, book in books.items():
            labels = sorted({label for *_, each_side, label in unmatched if each_side == side})
            new = [label for label in labels if label not in book]
            client.usage.cache_hits += len(labels) - len(new)
            requests += book.requests(new)
        ask(client, requests, reporter)

    proposals = defaultdict(list)
    for muni_id, stem, side, label in unmatched:
        if code := books[side].code_of(label):
            proposals[muni_id, stem].append({"side": side, "label": label, "code": code})
    has_changed = False
    for muni_id, documents in receipts.by_authority().items():
        for stem, receipt in documents.items():
            path = land.landed_path(data.root, "codes", muni_id, stem)
            if write_codes(stem, proposals[muni_id, stem], path):
                receipt.landed = seal_files(data.root, data.landed_files(muni_id, stem))
                has_changed = True
    receipts.save(Receipts.path_in(data))
    return has_changed
