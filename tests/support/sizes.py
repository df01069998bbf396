"""Authorities under which a made-up budget is of the size that the official figures expect."""

from generator.reference import official_incomes


def authorities_fitting(total, year=2024):
    """Their ids, the nearest in size first."""
    ratios = {
        muni_id: incomes[year] / total
        for muni_id, incomes in official_incomes().items()
        if 0.7 < incomes.get(year, 0) / total < 1.4
    }
    return sorted(ratios, key=lambda muni_id: abs(ratios[muni_id] - 1.05))
