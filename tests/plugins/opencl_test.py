import json

from harness import YOKE
from khronos import PluginCase, opencl_environment

# What OpenCL has no call for.
NOT_OFFERED = {
    "lookup.locate",
    "lookup.extension",
    "memory.addressable",
    "memory.use",
    "fork.count",
    "exit.shutdown",
    "event.failure",
    "sharing.export",
    "sharing.import",
    "sharing.peer",
}


class Test(PluginCase):
    plugin = "opencl"

    def test_it_conforms_and_passes_every_device_test_on_pocl(self) -> None:
        # One test, so that PoCL compiles each kernel once.
        env = opencl_environment()
        # Its size depends on the machine's memory.
        self.assertEqual(self.not_passed(env) - {"large.offset"}, NOT_OFFERED)
        self.catch("[device],[opencl_c]", env)

    def test_two_ranks_all_reduce(self) -> None:
        self.all_reduce(opencl_environment())

    def test_full_it_works_beyond_4_gib(self) -> None:
        self.check_large_rules(opencl_environment())

    def test_it_works_beside_a_programs_own_opencl(self) -> None:
        self.catch("[opencl]", opencl_environment())

    def test_twin_devices_have_identities_of_their_own(self) -> None:
        env = opencl_environment()
        env["POCL_DEVICES"] = "pthread pthread cpu cpu"  # Its name before and after PoCL 4.
        plugins = json.loads(self.command(YOKE, "devices", "--json", env=env).stdout)["plugins"]
        (devices,) = (plugin["devices"] for plugin in plugins if plugin["name"] == "opencl")
        self.assertGreaterEqual(len(devices), 2)
        self.assertEqual(len({device["identity"] for device in devices}), len(devices))

    def test_the_host_computes_if_the_kernels_do_not_build(self) -> None:
        env = opencl_environment() | {"POCL_EXTRA_BUILD_FLAGS": "-Dsource_at=1"}
        env["YOKE_LOG"] = "warning"
        log = self.catch("[opencl_c]", env)
        self.assert_has(log, "CL_BUILD_PROGRAM_FAILURE", "the host will compute")

    def test_no_driver_or_device_is_one_line(self) -> None:
        env = opencl_environment()
        line = self.only_line_in_devices(env | {"OCL_ICD_VENDORS": str(self.folder())})
        self.assert_has(line, "no driver", "CL_PLATFORM_NOT_FOUND_KHR")
        self.assert_has(self.only_line_in_devices(env | {"POCL_DEVICES": "none"}), "no device")

    def test_configure_says_why_it_is_left_out(self) -> None:
        said = self.configure("-DCMAKE_DISABLE_FIND_PACKAGE_OpenCL=ON")
        self.assert_has(said, "Leaving out the opencl plugin", "ICD loader")
