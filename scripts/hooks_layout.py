"""Compares the hooks interface's binary layout with the pinned one. Only additions pass.

Usage: hooks_layout.py INCLUDE_FOLDER PINNED_FILE [--update]
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# By name: "32 bytes" for a struct, "8 bytes at 16, void *" for a field, a constant's value, or what
# a typedef stands for.
Layout = dict[str, str]


def print_statements(include: Path) -> Iterator[str]:
    """C that prints a line for each thing that the header declares."""
    command = ["clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", f"-I{include}"]
    tree = json.loads(subprocess.check_output([*command, "-xc", include / "yoke/plugin.h"]))
    yield 'printf("YOKE_ABI_MAJOR: %d\\n", YOKE_ABI_MAJOR);'
    for node in tree["inner"]:
        name, members = node.get("name", ""), node.get("inner", [])
        if node["kind"] == "EnumDecl":
            for member in members:
                if member.get("name", "").startswith("YOKE_"):
                    yield f'printf("{member["name"]}: %d\\n", {member["name"]});'
        elif not name.lower().startswith("yoke"):
            continue
        elif node["kind"] == "RecordDecl" and members:
            yield f'printf("{name}: %zu bytes\\n", sizeof({name}));'
            for member in (member for member in members if member["kind"] == "FieldDecl"):
                field, kind = member["name"], member["type"]["qualType"]
                yield (
                    f'printf("{name}.{field}: %zu bytes at %zu, {kind}\\n",'
                    f" sizeof((({name}*)0)->{field}), offsetof({name}, {field}));"
                )
        elif "type" in node and node["type"]["qualType"] != f"struct {name}":
            yield f'puts("{name}: {node["type"]["qualType"]}");'


def describe(include: Path) -> str:
    body = "\n".join(print_statements(include))
    source = f"#include <stdio.h>\n#include <yoke/plugin.h>\nint main(void) {{\n{body}\n}}"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "layout"
        command = ["cc", f"-I{include}", "-xc", "-", "-o", str(program)]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.check_output([program], text=True)


def parse(text: str) -> Layout:
    return dict(line.split(": ", 1) for line in text.splitlines())


def breaks(pinned: Layout, now: Layout) -> Iterator[str]:
    for name, was in pinned.items():
        if name not in now:
            yield f"{name} is gone"
        # A struct's own size follows from its fields.
        elif now[name] != was and not was.endswith(" bytes"):
            yield f"{name} was {was}, but is {now[name]}"
    for name in sorted(now.keys() - pinned.keys()):
        struct = name.partition(".")[0]
        if struct not in pinned:
            continue
        # An old struct_size covers the padding at the end too, whose bytes may hold anything.
        offset, size = int(now[name].split()[3].rstrip(",")), int(pinned[struct].split()[0])
        if offset < size:
            yield f"{name} is new at {offset}, within the {size} bytes that {struct} had"


def main(arguments: list[str]) -> int:
    if len(arguments) < 2 or arguments[2:] not in ([], ["--update"]):
        print(__doc__, file=sys.stderr)
        return 2
    text, pinned = describe(Path(arguments[0])), Path(arguments[1])
    if found := list(breaks(parse(pinned.read_text()), parse(text))):
        print("\n".join(found), file=sys.stderr)
        return 1
    if arguments[2:]:
        pinned.write_text(text)
    elif text != pinned.read_text():
        print(f"There are only additions. To pin them, run this with --update: {pinned}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
