"""The rows that the site shows. The API returns the same, so these names are public.

A released route keeps its record's columns exactly. What is new stands in a subclass.
"""
