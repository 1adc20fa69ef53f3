"""The games that ship for analysis, as data alone: the samples, and the study of openings.

Users' notebooks read `reference.json` under this package's name, so it stays.
"""
