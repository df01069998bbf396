"""The Python names that programs outside the project may use, as they were released."""

from inspect import signature
from pkgutil import resolve_name

import pytest

from munibudget.publish import Action

# Each name, with its parameters or fields.
RELEASED = """
extract.readers:read_file path page_cache
extract.readers.pdf:read_pdf path page_cache
extract.readers.detect:detect_type path
extract.intake.inputs:Inputs sources manifests muni_id year refresh
munibudget.build:build data_dir inputs reporter project llm
extract.contracts.manifest:Manifest muni_id source_filename source_sha256 detected_type
    pipeline_used docling_version processed_at status page_count warnings error outputs
    format_version fiscal_year year_source source_url source_origin raw_path reader_version
    is_sample
extract.contracts.normalized:Cell text row_span col_span is_header is_number bold indent page box
    confidence other_readings
extract.contracts.normalized:Section section_id title page_range table_ids
extract.contracts.normalized:Table table_id section_id page_range sheet_name num_rows num_cols rows
    sheet_rows sheet_first_column hidden hidden_rows captions
extract.contracts.normalized:Reading pipeline_used sections tables page_count warnings page_texts
    docling_version docling_native is_provisional
extract.contracts.scoped:Column index header detected_year keep role account_part year amount_type
    version unit side origin confidence settled reason header_years disagreement
extract.contracts.scoped:RowScope index row_label detected_year keep
extract.contracts.scoped:Panel panel_number statement_number lane header_rows first_row last_row
    columns year_axis rows model_year_axis title title_year sheet_year side unit version
    unit_is_corrected subject budget_year year_origin out_of_scope
extract.contracts.scoped:TableScope table_id section_title year_axis columns rows keep reason
    confidence panels
extract.contracts.scoped:ScopedDocument muni_id source_filename target_year tables_total
    tables_classified table_scopes format_version generator budget_years document_year unit version
munibudget.publish:publish data_dir database_url schema options reporter
munibudget.publish:parse_url url schema
munibudget.publish:Publisher address folder project
munibudget.publish:Options prune force dry_run
munibudget.publish:Plan changes local published updates_schema place
munibudget.publish:Change action local published
munibudget.publish:Address parameters schema
"""
PUBLIC = [line.split() for line in RELEASED.strip().replace("\n    ", " ").splitlines()]


@pytest.mark.parametrize("released", PUBLIC, ids=lambda words: words[0])
def test_a_released_call_still_binds(released):
    name, *before = released
    now = signature(resolve_name(name)).parameters
    assert set(before) <= set(now)
    assert [key for key in now if key not in before and now[key].default is now[key].empty] == []
    by_position = [key for key in now if now[key].kind is not now[key].KEYWORD_ONLY]
    kept = [key for key in before if key in by_position]
    assert by_position[: len(kept)] == kept


def test_the_released_actions_of_a_plan_remain():
    assert set(Action.__members__) >= {
        "ADD",
        "REPLACE",
        "REMOVE",
        "UNCHANGED",
        "KEEP",
        "LEAVE",
        "WITHHOLD",
    }
