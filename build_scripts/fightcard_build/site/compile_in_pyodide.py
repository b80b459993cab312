"""Runs inside Pyodide under Node: turns a source into bytecode, and lists what it imports."""

import ast
import base64
import importlib.util
import json
import marshal
from collections.abc import Iterator

# The flags, time and size of a .pyc header. Nothing checks them when there is no source.
BLANK_HEADER = bytes(12)
NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


def imports_of(node: ast.AST, certain: bool = True) -> Iterator[tuple[str, bool]]:
    """Each dotted name imported, and whether merely loading the module imports it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, certain) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = "." * node.level + (f"{node.module}." if node.module else "")
        yield from ((base + alias.name, certain) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(NEVER_TRUE):
        for child in node.orelse:
            yield from imports_of(child, certain)
    elif not isinstance(node, ast.expr):
        certain = certain and isinstance(node, ast.Module | ast.ClassDef)
        for part in ast.iter_child_nodes(node):
            yield from imports_of(part, certain)


def forget_lines(tree: ast.AST) -> None:
    for node in ast.walk(tree):
        for position in node._attributes:
            setattr(node, position, 1)


def forget_columns(tree: ast.AST) -> None:
    """A traceback without the source has nothing to underline."""
    for node in ast.walk(tree):
        if "col_offset" in node._attributes:
            vars(node).update(col_offset=-1, end_col_offset=-1, end_lineno=vars(node)["lineno"])


def name_dataclasses(tree: ast.AST) -> None:
    """A dataclass whose docstring is stripped spends a third of its making on writing another."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and any(
            "dataclass" in ast.unparse(it) for it in node.decorator_list
        ):
            node.body += ast.parse(f"__doc__ = {node.name!r}").body


def answer(line: str) -> str:
    request = json.loads(line)
    if "modules" in request:
        return json.dumps({"modules": globals()["at_start"]})  # The script that runs this sets it.
    try:
        tree = ast.parse(base64.b64decode(request["source"]), request["path"])
        name_dataclasses(tree)
        if not request["lines"]:
            forget_lines(tree)
        forget_columns(tree)
        code = compile(tree, request["path"], "exec", dont_inherit=True, optimize=2)
    except SyntaxError as error:
        return json.dumps({"error": f"{request['path']}, line {error.lineno}: {error.msg}"})
    bytecode = importlib.util.MAGIC_NUMBER + BLANK_HEADER + marshal.dumps(code)
    imports = sorted(set(imports_of(tree)))
    return json.dumps({"bytecode": base64.b64encode(bytecode).decode(), "imports": imports})
