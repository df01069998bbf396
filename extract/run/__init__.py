"""Which documents need work, and the workers that do it."""
