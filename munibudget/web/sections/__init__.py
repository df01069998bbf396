"""The parts that pages are made of. Each turns records into what a template only has to write."""
