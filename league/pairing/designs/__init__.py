"""Designs: schedules for players numbered from 0, known before any search."""

Tables = list[list[int]]
"""One round."""

Design = list[Tables]
