"""The way into a collection that crawls, archives and reanalysis share: how pages are read, and which are wanted."""

from inkherd.intake.goal import Goal
from inkherd.intake.settings import AnalysisOptions, settings_for

__all__ = ["AnalysisOptions", "Goal", "settings_for"]
