"""Actions and routes are named by text, so every such name is looked up here."""

import ast
import re
from importlib import import_module
from importlib.util import find_spec
from inspect import Parameter, signature
from pathlib import Path

import pytest
from jinja2 import nodes

import fightcard_web
from fightcard_web.routes import screen_named
from fightcard_web.shell import routing
from fightcard_web.shell.rendering import source_environment
from support import routes

ROOT = Path(fightcard_web.__file__).parent
TEMPLATES = sorted(ROOT.rglob("*.html"))
MODULES = sorted(ROOT.rglob("*.py"))
FOLDERS = "|".join(folder.name for folder in ROOT.iterdir() if folder.is_dir())
# By the macro's name: the place of its action, and the keywords that it keeps for itself.
TAKES_AN_ACTION = {
    "do": (0, ()),
    "button": (1, ("look",)),
    "file_button": (1, ("look", "multiple")),
}


def named(path):
    return path.relative_to(ROOT).as_posix()


def constants(node):
    if isinstance(node, nodes.CondExpr):
        return constants(node.expr1) + constants(node.expr2)
    return [node.value] if isinstance(node, nodes.Const) else []


def calls(template):
    """Each action that a button runs, with its keywords unless some are only known when drawn."""
    for call in source_environment().parse(template.read_text("utf-8")).find_all(nodes.Call):
        macro = getattr(call.node, "attr", None) or getattr(call.node, "name", None)
        if macro in TAKES_AN_ACTION:
            place, own = TAKES_AN_ACTION[macro]
            keywords = {it.key for it in call.kwargs if it.key not in own}
            keywords |= {"data"} if macro == "file_button" else set()
            for action in constants(call.args[place]):
                yield action, None if call.dyn_kwargs else keywords


def texts(path):
    source = path.read_text("utf-8")
    if path.suffix == ".html":
        source = re.sub(r"(?<=/)\{\{.*?\}\}|%s", "x", source)
        return re.findall(r'(?=["\']([^"\'\n]*)["\'])', re.sub(r'/" ~', '/x" ~', source))
    tree, found = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            parts = [it.value if isinstance(it, ast.Constant) else "x" for it in node.values]
            found.append("".join(parts))
            node.values = []
    return found + [it.value for it in ast.walk(tree) if isinstance(getattr(it, "value", 0), str)]


@pytest.mark.parametrize("template", TEMPLATES, ids=named)
def test_every_button_runs_an_action_that_takes_its_arguments(template):
    for action, keywords in calls(template):
        taken = signature(routing.find_action(action))
        if keywords is not None:
            taken.bind(None, **dict.fromkeys(keywords))


@pytest.mark.parametrize("path", [*TEMPLATES, *MODULES], ids=named)
def test_every_dotted_name_is_an_action_a_module_or_a_template(path):
    for text in texts(path):
        if re.fullmatch(r"[\w/]+/\w+\.html", text):
            assert (ROOT / text).is_file(), text
        elif re.fullmatch(rf"({FOLDERS})(\.[a-z_]+){{2,}}", text) and not text.endswith(".x"):
            module = text.rpartition(".")[0]
            assert find_spec(f"fightcard_web.{module}"), text
            assert (ROOT / f"{text.replace('.', '/')}.py").is_file() or routing.find_action(text)


@pytest.mark.parametrize("path", [*TEMPLATES, *MODULES], ids=named)
def test_every_route_has_a_screen(path):
    for route in (text for text in texts(path) if re.fullmatch(r"#/[\w/-]*", text)):
        name, _ = routing.split(route)
        if name != "x":
            assert name in routes.NAMES, route
            # A text that ends in a slash is only the start of a route.
            assert route.endswith("/") or routing.find_screen(screen_named, route)


@pytest.mark.parametrize("name", routes.NAMES)
def test_every_screen_lists_its_functions_and_they_take_the_same_arguments(name):
    screen = screen_named(name)
    first, *rest = signature(screen.show).parameters.values()
    assert first.name == "app"
    assert Parameter.KEYWORD_ONLY not in {parameter.kind for parameter in rest}
    module = vars(import_module(screen.show.__module__))
    assert (screen.arrive, screen.picker) == (module.get("arrive"), module.get("picker"))
    for hook in filter(None, (screen.arrive, screen.picker)):
        signature(hook).bind(first, *rest)
        signature(hook).bind(first, *(it for it in rest if it.default is it.empty))


def test_the_search_finds_what_it_should():
    assert ("fight.moves.undo", set()) in calls(ROOT / "fight" / "frame.html")
    assert "#/settings/x" in texts(ROOT / "fight" / "frame.html")
    assert "#/fight/x" in texts(ROOT / "fight" / "pages" / "gm.py")
    with pytest.raises(LookupError):
        routing.find_action("fight.moves.catch_up")
