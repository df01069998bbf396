"""Regenerate data/samples: `python -m generator`."""

from generator.showcase import regenerate_samples

for document in regenerate_samples():
    print(*document.paths)
