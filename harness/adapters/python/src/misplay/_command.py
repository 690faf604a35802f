"""The command line of a connector."""

import argparse
import ast
import importlib
import importlib.util
import json
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, NoReturn

from ._adapter import Adapter
from ._channel import claim_stdio
from ._serve import serve


class BadInput(ValueError):
    """Its message names the cause, and what to do."""


def parser_for(framework: str, noun: str, name_help: str, setting_help: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python -m misplay.{framework.lower()}",
        description=f"Serves a game of {framework}. Give this command to `misplay check --engine`.",
    )
    parser.add_argument("name", nargs="?", metavar=noun, help=name_help)
    parser.add_argument("settings", nargs="*", metavar="KEY=VALUE", help=setting_help)
    parser.add_argument("--list", action="store_true", help="print the names that load")
    parser.add_argument(
        "--import",
        dest="modules",
        action="append",
        default=[],
        metavar="MODULE",
        help="first import this module, which registers a game; may be repeated",
    )
    return parser


def run(
    package: str,
    options: argparse.Namespace,
    names: Callable[[], Iterable[str]],
    connect: Callable[[str, dict[str, Any]], Adapter[Any]],
    distribution: str | None = None,
) -> None:
    # Frameworks and games print while they are imported.
    stdio = claim_stdio()
    if importlib.util.find_spec(package) is None:
        _refuse(f"{distribution or package} is not installed: run `pip install {distribution or package}`")
    for module in options.modules:
        try:
            importlib.import_module(module)
        except Exception as error:
            _refuse(f"cannot import `{module}`: {type(error).__name__}: {error}")
    if options.list:
        loaded = [name for name in names() if _loads(connect, name)]
        if not loaded:
            _refuse(f"no game of {package} loads: name one, to see what it needs")
        stdio.send("\n".join(loaded).encode())
        return
    if options.name is None:
        _refuse("name a game, or see those that load with --list")
    try:
        adapter = connect(options.name, dict(map(_setting, options.settings)))
    except BadInput as why:
        _refuse(str(why))
    except Exception as error:
        _refuse(f"cannot load `{options.name}`: {type(error).__name__}: {error}")
    serve(adapter)


def own_module(name: str) -> ModuleType | None:
    """None if there is no such module. One that is there and fails to import raises."""
    if not all(part.isidentifier() for part in name.split(".")):
        return None
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            return None
        raise


def own_factory(name: str) -> Callable[..., Any]:
    """What `module:factory` names."""
    module_name, _, attribute = name.partition(":")
    if (module := own_module(module_name)) is None:
        raise BadInput(f"there is no module `{module_name}`: run from its folder, or install it")
    factory: Callable[..., Any] | None = getattr(module, attribute, None)
    if not callable(factory):
        raise BadInput(f"the module `{module_name}` has no function or class `{attribute}`")
    return factory


def _setting(word: str) -> tuple[str, Any]:
    key, equals, text = word.partition("=")
    if not key or not equals:
        raise BadInput(f"`{word}` is not a setting: write it as key=value")
    for read in (json.loads, ast.literal_eval):
        try:
            return key, read(text)
        except (ValueError, SyntaxError):
            continue
    return key, text


def _loads(connect: Callable[[str, dict[str, Any]], object], name: str) -> bool:
    try:
        connect(name, {})
    except Exception:
        return False
    return True


def _refuse(why: str) -> NoReturn:
    print("error:", *why.split(), file=sys.stderr)
    sys.exit(2)
