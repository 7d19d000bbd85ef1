import gpu_stand_ins
import khronos
from harness import Case


class Test(Case):
    def test_five_vendors_in_one_communicator_get_the_same_bits(self):
        env = gpu_stand_ins.environment("cuda", "hip")
        env |= khronos.opencl_environment() | khronos.level_zero_environment()
        done = self.command(khronos.TESTS, "[vendors]", env=env)
        self.assert_has(done.stdout, "All tests passed", "in 2 test cases")
