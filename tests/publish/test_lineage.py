"""One lineage runs from the cells to Postgres."""

import json
import re

from munibudget.lineage import generate_site
from munibudget.relations import published_tables


def test_the_docs_lead_from_cells_to_the_swap(tmp_path):
    page = generate_site(tmp_path).decode()
    start = re.search(r'"parent_map": ', page).end()
    parents, _ = json.JSONDecoder().raw_decode(page, start)
    ancestors, unvisited = set(), ["model.munibudget.munibudget_publication"]
    while unvisited:
        found = set(parents[unvisited.pop()]) - ancestors
        ancestors |= found
        unvisited += found
    assert ancestors >= {
        "source.munibudget.landed.cells",
        "model.munibudget.budget_line_item",
        *(f"model.munibudget.pg_{name}" for name in published_tables()),
    }
