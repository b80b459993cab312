"""Every route's name, read from the cases of the app's list."""

import ast
import inspect

from fightcard.links import Kind
from fightcard_web import routes

_NODES = ast.walk(ast.parse(inspect.getsource(routes)))
NAMES = [*(it.value.value for it in _NODES if isinstance(it, ast.MatchValue)), *map(str, Kind)]
