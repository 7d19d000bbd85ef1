"""What the check of libyoke lets through. scripts/check-abi runs it on the library itself."""

import copy
import sys
from xml.etree import ElementTree

from harness import ROOT, Case

BASELINE = ROOT / "tests/compatibility/libyoke.xml"


def struct(tree, name):
    return tree.find(f".//class-decl[@name='{name}'][@size-in-bits]")


def add_field(tree, name):
    found = struct(tree, name)
    field = copy.deepcopy(found.findall("data-member")[-1])
    field.set("layout-offset-in-bits", found.get("size-in-bits"))
    field[0].set("name", "later")
    found.append(field)
    found.set("size-in-bits", str(int(found.get("size-in-bits")) + 192))


def remove_function(tree, symbol="_ZN4yoke8shutdownEv"):
    for parent in tree.iter():
        parent[:] = [one for one in parent if symbol not in one.attrib.values()]


def swap_fields(tree, name):
    first, second = struct(tree, name).findall("data-member")[:2]
    first.attrib, second.attrib = second.attrib, first.attrib


def renumber(tree):
    tree.find(".//enumerator[@name='peer_failed']").set("value", "99")


def add_enumerator(tree):
    found = tree.find(".//enum-decl[@name='ErrorCode']")
    ElementTree.SubElement(found, "enumerator", name="later", value="99")


def change_result(tree):
    other = tree.find(".//type-decl[@name='double']").get("id")
    tree.find(".//function-decl[@name='device_count']/return").set("type-id", other)


def move_virtual(tree):
    struct(tree, "KeyValueStore").find("member-function[@vtable-offset='2']").set(
        "vtable-offset", "4"
    )


class Test(Case):
    def compare(self, status, *, now=None, before=None):
        files = []
        for change in (now, before):
            tree = ElementTree.parse(BASELINE).getroot()
            if change:
                change(tree)
            files.append(self.folder() / "dump.xml")
            files[-1].write_text(ElementTree.tostring(tree, "unicode").replace('"', "'"))
        script = ROOT / "scripts/library_abi.py"
        return self.command(sys.executable, script, *files, status=status).stdout

    def test_additions_pass(self):
        self.compare(0, before=remove_function)
        self.compare(0, now=add_enumerator)
        growing = ("DeviceInfo", "PlanSummary", "Bucket", "TrainingState")
        self.compare(0, now=lambda tree: [add_field(tree, name) for name in growing])

    def test_anything_else_fails(self):
        for change, name in (
            (remove_function, "shutdown"),
            (renumber, "peer_failed"),
            (change_result, "device_count"),
            (move_virtual, "KeyValueStore"),
            (lambda tree: add_field(tree, "MemoryStats"), "MemoryStats"),
            (lambda tree: swap_fields(tree, "View"), "View"),
            (
                lambda tree: (add_field(tree, "DeviceInfo"), swap_fields(tree, "DeviceInfo")),
                "identity",
            ),
        ):
            self.assert_has(self.compare(1, now=change), name)
