"""Leaner Python for the templates, as running them is much of a tap. The HTML is the same."""

from typing import Any

from jinja2 import Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Macro
from markupsafe import Markup, escape
from typing_extensions import override


def escaped(value: object) -> str:
    """Escape a value to a plain string: a template only joins them, and `Markup` is slow."""
    if type(value) is str:
        return (
            value.replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("'", "&#39;")
            .replace('"', "&#34;")
        )
    if type(value) is Markup:
        return value
    if type(value) is Undefined:  # An `if` without an `else`. A missing name is StrictUndefined.
        return ""
    return str(value) if type(value) is int else escape(value)


class LeanMacro(Macro):
    """A call that gives every argument in order needs none of Jinja2's matching."""

    @override
    def __call__(self, *args: Any, **kwargs: Any) -> str:
        is_special = self.caller or self.catch_kwargs or self.catch_varargs
        if kwargs or is_special or len(args) != self._argument_count:
            return super().__call__(*args, **kwargs)
        return str.__new__(Markup, self._func(*args))


class LeanCode(CodeGenerator):
    @override
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import LeanMacro as Macro, escaped as escape")

    @override
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Write a call that skips `Context.call`, so a `pass_context` function gets no context."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")
