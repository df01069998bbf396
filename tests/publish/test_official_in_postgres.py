"""The views over official figures give in PostgreSQL what they give in the dataset."""

from munibudget.dataset.connection import open_dataset

QUERIES = (
    """select muni_id, per_resident_rank, share_rank, peer_count, real_amount, source_cell,
        cast(round(median_per_resident) as integer)
    from official_comparison
    where measure = 'welfare_expense' and fiscal_year = 2021 and peer_basis = 'similar'
    order by 1""",
    """select measure, fiscal_year, previous_year, change,
        cast(round(1000 * real_change_rate) as integer)
    from official_series where muni_id = 6500 and measure in ('debt', 'surplus') order by 1, 2""",
)


def test_ranks_and_series_agree_between_the_engines(rig, samples_dir):
    with open_dataset(samples_dir) as dataset:
        for sql in QUERIES:
            assert rig.query(sql) == dataset.execute(sql).fetchall() != []
