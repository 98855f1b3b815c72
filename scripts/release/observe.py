"""Describes what a user's program can see of bgtools, as JSON.

python observe.py PROBES.json SURFACE.json

A probe is a command line or a Python expression, run in the current folder. Whatever may grow is described as an
object, and whatever must stay exactly so as a list or a plain value.
"""

import contextlib
import csv
import inspect
import json
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import pandas as pd

import bgtools
import bgtools.cli
import bgtools.errors

Description = dict[str, Any]

WORDING = {"message", "error", "reason", "question", "declined", "losses"}
# What the engine or a heuristic decides, and so may improve. Every real number counts as such too.
JUDGEMENTS = {"suggestion", "suggestion_line", "rivals", "kind", "best", "counted", "grade", "joker", "plies", "engine"}
CONSTRUCTED = {"Archive", "Position", "Recorder", "Theory"}  # the other classes are only made by calls


def growing(names: Any) -> Description:
    return {name: {} for name in sorted(map(str, names))}


def public_names(value: Any) -> set[str]:
    """Without those that a Play has from str, which depend on the version of Python."""
    inherited = dir(str) if isinstance(value, str) else []
    return {name for name in dir(value) if not name.startswith("_") and name not in inherited}


def describe_function(function: Callable[..., Any]) -> Description:
    arguments: Description = {}
    required = []
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_POSITIONAL:
            arguments["*"] = {"position": position}
        elif parameter.kind is not parameter.VAR_KEYWORD:  # probes pin the keywords that these take
            about = arguments[parameter.name] = {}
            if parameter.kind is not parameter.KEYWORD_ONLY:
                about["position"] = position
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                about["by name"] = True
            if parameter.default is parameter.empty:
                required.append(parameter.name)
            else:
                about["default"] = repr(parameter.default)
    return {"arguments": arguments, "needs": required}


def describe_name(value: Any) -> Description:
    if inspect.ismodule(value):
        return {name: describe_name(getattr(value, name)) for name in value.__all__}
    if not inspect.isclass(value):
        return describe_function(value) if callable(value) else {}
    if issubclass(value, Exception):
        return {"caught as": growing(base.__name__ for base in value.__mro__)}
    methods = {n: describe_function(m) for n, m in inspect.getmembers(value, inspect.isroutine) if _is_method(n, m)}
    return methods | {"()": describe_function(value)} if value.__name__ in CONSTRUCTED else methods


def _is_method(name: str, member: Any) -> bool:
    is_built_in = inspect.isbuiltin(member) or inspect.ismethoddescriptor(member)  # as those that Play has from str
    return callable(member) and not is_built_in and not name.startswith("_")


def describe_command(command: click.Command, parent: click.Context | None = None) -> Description:
    context = click.Context(command, parent, **command.context_settings)
    parameters: Description = {}
    required = []
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for parameter in command.get_params(context):
        info = parameter.to_info_dict()
        about: Description = {"choices": growing(info["type"].get("choices", ()))}
        if info.get("is_flag"):
            about |= {"flag": True, "default": bool(info["default"])}
        else:
            about |= {"flag": False, "default": None if info["default"] is None else str(info["default"])}
        if parameter.multiple or parameter.nargs < 0:
            about["repeats"] = True
        if isinstance(parameter, click.Argument):
            spellings = [f"argument {arguments.index(parameter) + 1}"]
        else:
            spellings = sorted([*parameter.opts, *parameter.secondary_opts])
        for spelling in spellings:
            parameters[spelling] = about | {"same as": growing(spellings)}
        if parameter.required:
            required.append(spellings[0])
    description = {"takes": parameters, "needs": required}
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if subcommand := command.get_command(context, name):
                description[name] = describe_command(subcommand, context)
    return description


def describe_table(types: Description, rows: list[Description], depth: str) -> Description:
    """`depth` is "shapes" for the types alone, "facts" for the values that are facts too, or "stored" for all."""
    if depth == "shapes":
        return {"types": types}
    notes = [row for row in rows if row.get("severity") == "note"]
    rows = [row for row in rows if row.get("severity") != "note"]
    values = {column: [row[column] for row in rows] for column in types}
    if depth == "facts":
        values = {
            column: [bool(cell) for cell in cells] if column in WORDING else cells
            for column, cells in values.items()
            if column not in JUDGEMENTS and not any(isinstance(cell, float) for cell in cells)
        }
    places = (f"{note['file']} match {note['match']} game {note['game']}: {note['code']}" for note in notes)
    return {"types": types, "values": values, "notes": growing(places)}


def describe_json(text: str, depth: str) -> Description:
    tables = {}
    for name, rows in json.loads(text).items():
        kinds = {key: {type(row[key]).__name__ for row in rows} - {"NoneType"} for key in (rows[0] if rows else ())}
        types: Description = {key: " or ".join(sorted(names)) or {} for key, names in kinds.items()}
        tables[name] = describe_table(types, rows, depth)
    return tables


def describe_csv(text: str, depth: str) -> Description:
    reader = csv.DictReader(text.splitlines(keepends=True))
    return describe_table({column: {} for column in reader.fieldnames or ()}, list(reader), depth)


def describe_value(value: Any, depth: str) -> Any:
    if isinstance(value, pd.DataFrame):
        rows = json.loads(value.to_json(orient="records", date_format="iso", double_precision=12))
        return describe_table({str(column): str(dtype) for column, dtype in value.dtypes.items()}, rows, depth)
    if isinstance(value, set):
        return growing(value)
    if depth == "shapes":
        return {"is a": growing(base.__name__ for base in type(value).__mro__ if _is_known(base))}
    return json.loads(json.dumps(value))


def _is_known(kind: type) -> bool:
    """Not an internal class, nor one of a library's own inner workings."""
    return kind.__module__ == "builtins" or kind.__name__ in (*bgtools.__all__, "Axes", "Path", "Widget")


def run_command(line: str, depth: str) -> Description:
    sys.argv = shlex.split(line)
    status: Any = 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        with contextlib.redirect_stdout(output):
            try:
                bgtools.cli.main()
            except SystemExit as leaving:
                status = leaving.code or 0
        output.seek(0)
        text = output.read()
    description = {"status": status}
    if text and "--format json" in line:
        description["json"] = describe_json(text, depth)
    if text and "--format csv" in line:
        description["csv"] = describe_csv(text, depth)
    return description


def run_probe(probe: str, depth: str, names: dict[str, Any]) -> Any:
    try:
        if probe.startswith("bgtools "):
            return run_command(probe, depth)
        return describe_value(eval(probe, names), depth)
    except bgtools.BgtoolsError as error:
        print(f"{probe}: {error}", file=sys.stderr)
        return {"raises": describe_name(type(error))}
    except Exception as error:
        return {"crashes": repr(error)}


def observe(probes: dict[str, list[str]]) -> Description:
    # THE ONE INTERNAL IMPORT: the Click group behind `bgtools`. If it moves, follow it here.
    from bgtools.cli.app import app

    errors = inspect.getmembers(
        bgtools.errors, lambda member: inspect.isclass(member) and issubclass(member, Exception)
    )
    names = {"bgtools": bgtools, "json": json, "Path": Path, "public": public_names}
    return {
        "python": describe_name(bgtools) | {"errors": {name: describe_name(error) for name, error in errors}},
        "command": describe_command(app),
        "probes": {depth: {probe: run_probe(probe, depth, names) for probe in some} for depth, some in probes.items()},
    }


if __name__ == "__main__":
    asked, answer = map(Path, sys.argv[1:])
    answer.write_text(json.dumps(observe(json.loads(asked.read_text(encoding="utf-8")))), encoding="utf-8")
