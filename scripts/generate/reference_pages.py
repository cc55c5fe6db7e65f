"""The manual's pages that list every operation and every parameter."""

from .words import NOTICE, Operation, Parameter, Table, default, explanation, what_it_takes, wrapped

_OPERATIONS = """# Operations

An operation turns arrays into arrays, and keeps nothing from one call to the next. Each is a
function of one name in Python and in C++ (`<bifovea/operators.hpp>`, where the first argument is a
queue). Those that turn one picture into another are steps of `bifovea apply` too.
[Filters](../guide/filters.md) shows how to use them.

Unless it says otherwise, a result has the size and the type of its input. In Python every function
also takes `device=`, and `out=` if its result is one array.
"""

_PARAMETERS = """# Parameters

These hold the settings of the larger algorithms. Each is a struct in C++ and a frozen dataclass in
Python, whose functions also take the fields as keywords. Where no flag is shown, the command either
has none or has one of its own making; `bifovea COMMAND --help` lists them all.
"""


def _table(parameters: list[Parameter], with_flags: bool) -> str:
    rows = [["parameter", "default", "flag", "what it is"], ["---"] * 4]
    for one in parameters:
        value = "required" if one.is_required else f"`{default(one)}`"
        rows.append([f"`{one.name}`", value, one.flag and f"`{one.flag}`", explanation(one)])
    kept = (row if with_flags else row[:2] + row[3:] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in kept)


def _section(operation: Operation) -> str:
    names = [one.name for one in operation.inputs + operation.parameters]
    about = f"{operation.summary} {what_it_takes(operation)} {operation.details}"
    if operation.python_class:
        about += f" As a Python object it is `{operation.python_class}`."
    parts = [f"## {operation.name}", f"`{operation.name}({', '.join(names)})`"]
    parts.append(wrapped(" ".join(about.split())))
    if operation.parameters:
        parts.append(_table(operation.parameters, with_flags=False))
    return "\n\n".join(parts)


def _page(head: str, sections: list[str]) -> str:
    return "\n\n".join([head.strip(), *sections, f"<!-- {NOTICE} -->"]) + "\n"


def operations_page(operations: list[Operation]) -> str:
    index = wrapped(", ".join(f"[{one.name}](#{one.name})" for one in operations))
    return _page(_OPERATIONS, [index, *map(_section, operations)])


def parameters_page(tables: list[Table]) -> str:
    sections = [
        f"## {table.name}\n\n{table.summary}\n\n{_table(table.parameters, with_flags=True)}"
        for table in tables
    ]
    return _page(_PARAMETERS, sections)
