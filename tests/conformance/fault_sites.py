"""Every single fault of two kinds in the source of the steps: a constant moved, a rule dropped."""

import ast
import functools
import gc
import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType

import mepat

PACKAGE = Path(mepat.__file__).parent
READERS = ("resampling", "signals/timing", "annotations/plausibility")  # their arithmetic
NO_STEPS = ("__init__", "vocabulary", "decision_steps", "domain_examples", "glossary", "pairing")
NO_ARITHMETIC = (ast.Raise, ast.JoinedStr, ast.arguments)


@dataclass
class Fault:
    """`node`, in the source of `module`, reads `instead`."""

    module: object
    node: ast.expr
    instead: str
    constant: str | None  # the name that the node helps to define, if it is outside a function

    def __str__(self):
        name = self.module.__name__.removeprefix("mepat.")
        within = f" in {self.constant}" if self.constant else ""
        return f"{name}:{self.node.lineno}{within}: {ast.unparse(self.node)} -> {self.instead}"

    @functools.cached_property
    def users(self):
        """The code that the fault is in, or that names its constant or one made of it."""
        if self.constant:
            changed = self._changed_constants(self._loaded())
            spaces = [module for module in _modules() if self._shares(module, changed)]
            spaces += [m for m in _modules() if id(self.module) in map(id, vars(m).values())]
            codes = (c for m in spaces for f in _functions(m) for c in _nested(f.__code__))
            return {code for code in codes if not changed.keys().isdisjoint(code.co_names)}
        return {self._function().__code__}

    def apply(self):
        """Put the fault into this process."""
        if self.constant:
            changed = self._changed_constants(self._loaded())
            for module in _modules():
                vars(module).update({name: changed[name] for name in self._shares(module, changed)})
        else:
            old = (function := self._function()).__code__
            codes = _nested(compile(self._source(), old.co_filename, "exec"))
            function.__code__ = next(c for c in codes if c.co_qualname == old.co_qualname)
        for module in _modules():
            for each in vars(module).values() if ".assays." in module.__name__ else ():
                getattr(each, "cache_clear", tuple)()
        for each in vars(self.module).values():
            getattr(each, "cache_clear", tuple)()

    def _source(self):
        lines = Path(self.module.__file__).read_bytes().splitlines(keepends=True)
        node = self.node
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :]
        return before + f"({self.instead})".encode() + after + b"".join(lines[node.end_lineno :])

    def _function(self):
        """The outermost function that holds the node."""

        def holds(function):
            lines = [n for code in _nested(function.__code__) for *_, n in code.co_lines() if n]
            return function.__code__.co_firstlineno <= self.node.lineno <= max(lines) + 1

        return min(filter(holds, _functions(self.module)), key=lambda f: len(f.__qualname__))

    def _loaded(self):
        """The module's constants, worked out again with the fault."""
        space = dict(vars(self.module))
        statements = [s for s in ast.parse(self._source()).body if isinstance(s, ast.Assign)]
        exec(compile(ast.Module(statements, []), self.module.__file__, "exec"), space)
        return space

    def _changed_constants(self, space):
        old = vars(self.module)
        plain = (name for name, value in space.items() if " at 0x" not in repr(value))
        return {name: space[name] for name in plain if repr(space[name]) != repr(old[name])}

    def _shares(self, module, names):
        return [name for name in names if vars(module).get(name, self) is _first(self.module)[name]]


@functools.cache
def _first(module):
    return dict(vars(module))


@functools.cache
def _modules():
    return [module for name, module in sys.modules.items() if name.startswith("mepat.")]


@functools.cache
def _all_functions():
    return [each for each in gc.get_objects() if type(each) is FunctionType]


@functools.cache
def _functions(module):
    return [f for f in _all_functions() if f.__code__.co_filename == module.__file__]


def _nested(code):
    yield code
    for each in code.co_consts:
        yield from _nested(each) if isinstance(each, CodeType) else ()


def _changes(node):
    """Each (part, what it becomes) that moves a number or drops a rule of this node."""
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        if type(node.value) is float and node.value:
            yield from ((node, repr(node.value * factor)) for factor in (0.8, 1.25))
        elif node.value > 1:  # 0 and 1 mostly count or index, and moving them only crashes
            step = max(round(node.value / 5), 1)
            yield from ((node, repr(node.value + each)) for each in (-step, step))
    elif isinstance(node, ast.If | ast.IfExp) and ":=" not in ast.unparse(node.test):
        yield node.test, "False"
    elif isinstance(node, ast.comprehension):
        yield from ((each, "True") for each in node.ifs if ":=" not in ast.unparse(each))
    elif isinstance(node, ast.BoolOp):
        neutral = repr(isinstance(node.op, ast.And))
        yield from ((each, neutral) for each in node.values if ":=" not in ast.unparse(each))
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr):
        yield from ((node, ast.unparse(side)) for side in (node.left, node.right))
    elif isinstance(node, ast.Call) and len(node.args) >= 2:
        name = ast.unparse(node.func)
        if name in ("min", "max", "np.minimum", "np.maximum", "np.clip"):
            yield node, ast.unparse(node.args[0])


def _walk(node):
    if not isinstance(node, NO_ARITHMETIC):
        yield node
        for name, part in ast.iter_fields(node):
            for child in part if isinstance(part, list) else [part]:
                if isinstance(child, ast.AST) and name not in ("returns", "annotation"):
                    yield from () if name == "decorator_list" else _walk(child)


def all_faults():
    """In the order of the source."""
    paths = [path for path in sorted(PACKAGE.glob("assays/*/*.py")) if path.stem not in NO_STEPS]
    paths += [PACKAGE / f"readers/{name}.py" for name in READERS]
    names = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in paths]
    for module in [*map(importlib.import_module, names)]:
        _first(module)
        for top in ast.parse(Path(module.__file__).read_bytes()).body:
            constant = ast.unparse(top.targets[0]) if isinstance(top, ast.Assign) else None
            for part in top.body if isinstance(top, ast.ClassDef) else [top]:
                for node in _walk(part) if constant or isinstance(part, ast.FunctionDef) else ():
                    yield from (Fault(module, *each, constant) for each in _changes(node))
