"""A campaign in memory. It loads, checks, edits and compiles, and touches no disk."""

from warcodex.project.project import Project

__all__ = ["Project"]
