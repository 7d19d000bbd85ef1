import sys

from harness import ROOT, Case

CHECK = (sys.executable, ROOT / "scripts/check_layers.py")


class Test(Case):
    def test_the_tree_is_in_order(self):
        self.assert_has(self.command(*CHECK).stdout, "in order")

    def test_each_kind_of_fault_is_found(self):
        for path, include in (
            ("sdk/memory/a.cpp", '"collective/team.hpp"'),
            ("sdk/base/a.cpp", "<yoke/communicator.hpp>"),
            ("sdk/base/a.cpp", '"../collective/team.hpp"'),
            ("sdk/device/a.cpp", "<cuda_runtime.h>"),
            ("sdk/include/yoke/error.hpp", "<fmt/core.h>"),
            ("sdk/elsewhere/a.cpp", "<string>"),
            ("sdk/torch/device/a.cpp", '"device/queue.hpp"'),
            ("plugins/cpu/a.cpp", "<yoke/error.hpp>"),
        ):
            root = self.folder()
            (root / path).parent.mkdir(parents=True)
            (root / path).write_text(f"#include {include}\n")
            self.assert_has(self.command(*CHECK, root, status=1).stdout, path)
