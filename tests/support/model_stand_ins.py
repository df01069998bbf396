"""Stand-ins for docling's two networks. The rest of its pipeline runs as it is.

They know where `pdf_files` draws a table, and say nothing of what the real models would find.
"""

from collections import defaultdict
from types import SimpleNamespace

from docling.datamodel.base_models import Cluster, LayoutPrediction
from docling.models.base_layout_model import BaseLayoutModel
from docling.models.stages.table_structure.table_structure_model import TableStructureModel
from docling.pipeline import standard_pdf_pipeline
from docling_core.types.doc import BoundingBox, DocItemLabel

from tests.support.pdf_files import EDGES, ROW

TABLE_TOP = 140
SCALE = 2.0


class Layout(BaseLayoutModel):
    def __init__(self, seen):
        self.seen = seen

    @classmethod
    def get_options_type(cls):
        raise NotImplementedError

    def predict_layout(self, conv_res, pages):
        self.seen += [page.page_no for page in pages]
        areas = {
            DocItemLabel.SECTION_HEADER: BoundingBox(l=50, t=60, r=590, b=TABLE_TOP - 10),
            DocItemLabel.TABLE: BoundingBox(l=50, t=TABLE_TOP, r=590, b=500),
        }
        return [
            LayoutPrediction(
                clusters=[
                    Cluster(id=number, label=label, bbox=bbox)
                    for number, (label, bbox) in enumerate(areas.items())
                ]
            )
            for _ in pages
        ]


def predict_table(page, boxes, do_matching):
    """As TableFormer answers: columns from the left, and a cell's words in the order given."""
    cells = defaultdict(list)
    for token in page["tokens"]:
        box = token["bbox"]
        x, y = (box["l"] + box["r"]) / 2 / SCALE, (box["t"] + box["b"]) / 2 / SCALE
        cells[int((y - TABLE_TOP) // ROW), sum(edge < x for edge in EDGES[1:3])].append(token)
    responses = [
        {
            "bbox": {
                side: extreme(token["bbox"][side] for token in tokens)
                for side, extreme in {"l": min, "t": min, "r": max, "b": max}.items()
            },
            "text_cell_bboxes": [{"token": token["text"]} for token in tokens],
            "start_row_offset_idx": row,
            "end_row_offset_idx": row + 1,
            "start_col_offset_idx": column,
            "end_col_offset_idx": column + 1,
        }
        for (row, column), tokens in cells.items()
    ]
    details = {"num_rows": max([0, *(row + 1 for row, _ in cells)]), "num_cols": 3}
    return [{"tf_responses": responses, "predict_details": details}]


class Structure(TableStructureModel):
    """docling's own stage, with `predict_table` where it would load TableFormer."""

    def __init__(self):
        self.enabled, self.do_cell_matching, self.scale = True, True, SCALE
        self.tm_config = {"predict": {"max_steps": 1024}}
        self.tf_predictor = SimpleNamespace(multi_table_predict=predict_table)


def use(monkeypatch, stage, create):
    factory = SimpleNamespace(create_instance=lambda **_: create())
    monkeypatch.setattr(standard_pdf_pipeline, f"get_{stage}_factory", lambda **_: factory)


def install(monkeypatch):
    """Returns the list of the pages that the layout model is then shown."""
    seen = []
    use(monkeypatch, "layout", lambda: Layout(seen))
    use(monkeypatch, "table_structure", Structure)
    return seen
