"""`ProcessGroupYoke`, under torchft's own tests and in a job of torchft's."""

import sys
from pathlib import Path

import pytest
from faults import ON_HOSTS, require_hosts
from programs import run

HERE = Path(__file__).parent
# torchft's servers listen on every interface, and go by the host's name.
ISOLATED = (*ON_HOSTS, "0", "sh", "-ec", 'hostname localhost; exec "$@"', "sh", sys.executable)

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def with_torchft(tmp_path_factory):
    """The variables with which Python finds torchft, which must not bring a PyTorch of its own."""
    require_hosts()
    folder = tmp_path_factory.mktemp("torchft")
    install = (sys.executable, "-m", "pip", "install", "--quiet", f"--target={folder}")
    run(*install, "--no-deps", "torchft==0.2.0")
    # This torchft can't be imported with the newest OpenTelemetry.
    run(*install, "opentelemetry-exporter-otlp-proto-http==1.39.0", "parameterized")
    devices = {"YOKE_SIM_DEVICES": 3, "YOKE_DEVICES": "sim:0,sim:1,sim:2"}
    return {"PYTHONPATH": folder, "OMP_NUM_THREADS": 1} | devices


@pytest.mark.parametrize("device", ["cpu", "yoke"])
def test_torchfts_process_group_tests_pass(with_torchft, device):
    options = ("-m", "pytest", "-q", "--noconftest", "-pno:cacheprovider", "--tb=short")
    suite = HERE / "torchft_suite.py"
    assert "25 passed" in run(
        *ISOLATED, *options, suite, env=with_torchft | {"SUITE_DEVICE": device}
    )


@pytest.mark.parametrize("device", ["cpu", "yoke"])
def test_a_replica_that_is_killed_and_started_again_catches_up(with_torchft, device):
    assert "the same weights" in run(*ISOLATED, HERE / "torchft_job.py", device, env=with_torchft)
