import sys

from harness import ROOT, Case

CHECK = (sys.executable, ROOT / "scripts/check_layers.py")


class Test(Case):
    def test_the_tree_is_in_order(self):
        self.assert_has(self.command(*CHECK).stdout, "in order")

    def test_each_kind_of_fault_is_found(self):
        for path, include in (
            ("sdk/memory/a.cpp", '"collective/shm/rounds.hpp"'),
            ("sdk/base/a.cpp", "<yoke/communicator.hpp>"),
            ("sdk/base/a.cpp", '"../collective/backend.hpp"'),
            ("sdk/p2p/a.cpp", '"collective/backend.hpp"'),
            ("sdk/collective/a.cpp", '"collective/shm/backend.hpp"'),
            ("sdk/collective/new/a.cpp", '"collective/shm/backend.hpp"'),
            ("sdk/transport/shm/a.cpp", '"transport/net/packet.hpp"'),
            ("sdk/transport/net/a.cpp", '"membership/group.hpp"'),
            ("sdk/device/a.cpp", "<cuda_runtime.h>"),
            ("sdk/include/yoke/error.hpp", "<fmt/core.h>"),
            ("sdk/elsewhere/a.cpp", "<string>"),
            ("sdk/torch/device/a.cpp", '"device/stream_impl.hpp"'),
            ("plugins/cpu/a.cpp", "<yoke/error.hpp>"),
        ):
            root = self.folder()
            (root / path).parent.mkdir(parents=True)
            (root / path).write_text(f"#include {include}\n")
            self.assert_has(self.command(*CHECK, root, status=1).stdout, path)

    def test_a_new_backend_needs_no_entry_but_no_folder_may_grow_large(self):
        root = self.folder()
        (root / "sdk/collective/new").mkdir(parents=True)
        for number in range(31):
            self.command(*CHECK, root, status=0 if number else 1)
            (root / f"sdk/collective/new/{number}.cpp").write_text('#include "membership/a.hpp"\n')
        self.assert_has(self.command(*CHECK, root, status=1).stdout, "has 31 files")
