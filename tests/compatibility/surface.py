"""What a program can be written against: public names with their parameters, and routes."""

import ast
from pathlib import Path

from django.urls import get_resolver

import clustersim

ROOT = Path(clustersim.__file__).parent.parent


def surface():
    """By name: a function's parameters, with "=" after the optional ones and "*" before keywords; else nothing."""
    found = {f"route /{route}": [] for route in routes(get_resolver().url_patterns)}
    for path in sorted([*ROOT.glob("clustersim/**/*.py"), *ROOT.glob("scheduling/**/*.py")]):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if ".migrations" not in module:
            found |= dict(names(ast.parse(path.read_text("utf-8")).body, f"{module}:"))
    return found


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def names(body, prefix):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and (
            node.name == "__init__" or node.name[0] != "_"
        ):
            yield prefix + node.name, parameters(node.args)
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_":
            yield prefix + node.name, []
            yield from names(node.body, f"{prefix}{node.name}.")


def parameters(args):
    positional = [arg.arg for arg in args.posonlyargs + args.args]
    required = len(positional) - len(args.defaults)
    keywords = [arg.arg + "=" * bool(default) for arg, default in zip(args.kwonlyargs, args.kw_defaults, strict=True)]
    return [*positional[:required], *(f"{name}=" for name in positional[required:]), *(f"*{name}" for name in keywords)]


def accepts_calls_to(old, new):
    """Whether each call that suited the `old` parameters suits the `new`."""
    order = [[name.rstrip("=") for name in each if name[0] != "*"] for each in (old, new)]
    required = [{name.lstrip("*") for name in each if name[-1] != "="} for each in (old, new)]
    known = [{name.strip("*=") for name in each} for each in (old, new)]
    return order[1][: len(order[0])] == order[0] and required[1] <= required[0] and known[0] <= known[1]


def surface_text():
    return "".join(f"{name}\t{' '.join(found)}".rstrip() + "\n" for name, found in surface().items())
