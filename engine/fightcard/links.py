"""Link codes, under the name that programs import them by. See docs/links.md."""

from fightcard.formats.links import *  # noqa: F403
from fightcard.formats.links import __all__ as __all__
