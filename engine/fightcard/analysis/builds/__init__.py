"""The best builds under a budget: against one opponent, and against each other."""

from fightcard.analysis.builds.answers import Ranking, best_answers
from fightcard.analysis.builds.ruling import Meta, ruling_builds
from fightcard.analysis.builds.space import Build, has_builds

__all__ = ["Build", "Meta", "Ranking", "best_answers", "has_builds", "ruling_builds"]
