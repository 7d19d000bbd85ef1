"""torchft's own process_group_test.py, with Yoke's group in the place of its Gloo group.

Usage: pytest torchft_suite.py   (SUITE_DEVICE=yoke gives the collectives tensors on that device)
"""

import os
from unittest import TestCase

import torch
from parameterized import parameterized
from torch_yoke.torchft import ProcessGroupYoke
from torchft import process_group_test as theirs

DEVICE = os.environ.get("SUITE_DEVICE", "cpu")
theirs.ProcessGroupGloo = ProcessGroupYoke


class InYokesWords(TestCase):
    """The suite lists the texts of Gloo's and NCCL's errors."""

    def assertRaisesRegex(self, kind, pattern):
        return super().assertRaisesRegex(kind, f"{pattern}|^yoke (timeout|peer_failed) error")


class TestOneRank(InYokesWords):
    """The other tests of torchft's ProcessGroupTest make no Gloo group in this process."""

    test_apis = theirs.ProcessGroupTest.test_gloo_apis_0_cpu
    test_timeout = theirs.ProcessGroupTest.test_gloo_timeout
    test_functional_collectives = theirs.ProcessGroupTest.test_functional_collectives


class TestThreeRanks(InYokesWords, theirs.MultiPgBaseTest):
    """This is torchft's NormalGlooMultiPgTest, with the collectives that Gloo lacks too."""

    WORLD_SIZE = 3

    @classmethod
    def _create_pg(cls, backend):
        # Gloo's group has 1 s, in which a device may not compile its first kernels.
        return ProcessGroupYoke()

    def run_on_own_devices(self, collective):
        """The ranks are threads. torchft gives each a device of its own only if that is CUDA."""
        test = theirs._COLLECTIVE_TO_FUNC[collective]
        tensors = [torch.tensor([rank + 1], device=f"{DEVICE}:{rank}") for rank in range(3)]
        calls = zip(self.pg_pool, range(3), tensors, strict=True)
        self._collect([self.executor.submit(test, *arguments) for arguments in calls])

    @parameterized.expand(theirs._ALL_COLLECTIVES)
    def test_collective(self, collective):
        if DEVICE == "cpu":
            self._run_parallel(collective)
        else:
            self.run_on_own_devices(collective)

    @parameterized.expand(theirs._ALL_COLLECTIVES)
    def test_collective_with_resiliency(self, collective):
        self._run_with_resiliency(collective, device=DEVICE)
