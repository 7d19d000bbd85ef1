"""Compares libyoke's binary interface with a baseline, using abidiff. Only additions pass.

Usage: library_abi.py LIBRARY_OR_DUMP BASELINE [--update]
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

HEADERS = Path(__file__).resolve().parent.parent / "sdk/include/yoke"
PRIVATE_TYPES = (
    "[suppress_type]\nname_regexp = ^(yoke::detail|fmt|spdlog|nlohmann|hwy)::\ndrop = yes\n"
)
# Yoke makes these, and programs get them by reference. A program may pass its own shorter copy of
# the last two to a built-in hook or callback, so those must never read a later field.
MAY_GROW = ("DeviceInfo", "PlanSummary", "Bucket", "TrainingState")


def dump(library: Path, work: Path) -> str:
    if library.suffix == ".xml":
        return library.read_text()
    (work / "private").write_text(PRIVATE_TYPES)
    options = ["--exported-interfaces-only", "--drop-private-types", "--drop-undefined-syms"]
    # Nothing of the machine or of line numbers, so that the baseline changes only with the API.
    options += ["--type-id-style", "hash", "--no-show-locs", "--short-locs", "--no-elf-needed"]
    options += ["--no-comp-dir-path", "--no-corpus-path", "--no-parameter-names"]
    options += ["--headers-dir", str(HEADERS), "--suppressions", str(work / "private")]
    text = subprocess.check_output(["abidw", *options, str(library)], text=True)
    if "<class-decl name='View' size-in-bits" not in text:
        raise SystemExit(f"{library} has no debug information")
    return text


def without_growth(now: str, baseline: str) -> str:
    """abidiff's own way to allow new fields would also hide changes to the old ones."""
    tree, old_tree = ElementTree.fromstring(now), ElementTree.fromstring(baseline)
    for name in MAY_GROW:
        path = f".//class-decl[@name='{name}'][@size-in-bits]"
        for struct, old in zip(tree.findall(path), old_tree.findall(path), strict=False):
            if later := struct.findall("data-member")[len(old.findall("data-member")) :]:
                struct.set("size-in-bits", old.attrib["size-in-bits"])
                struct[:] = [member for member in struct if member not in later]
    # abidiff tells the format by these quotation marks.
    return ElementTree.tostring(tree, "unicode").replace('"', "'")


def main(arguments: list[str]) -> int:
    if len(arguments) < 2 or arguments[2:] not in ([], ["--update"]):
        print(__doc__, file=sys.stderr)
        return 2
    baseline = Path(arguments[1])
    with tempfile.TemporaryDirectory() as folder:
        now = dump(Path(arguments[0]), Path(folder))
        trimmed = Path(folder) / "now.xml"
        trimmed.write_text(without_growth(now, baseline.read_text()))
        options = ["--no-default-suppression", "--no-added-syms", "--no-architecture"]
        if subprocess.run(["abidiff", *options, baseline, trimmed], check=False).returncode != 0:
            print("libyoke has changed in a way that breaks programs", file=sys.stderr)
            return 1
    if arguments[2:]:
        baseline.write_text(now)
    print("libyoke keeps its binary interface")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
