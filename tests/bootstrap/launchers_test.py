"""Runs jobs under the real launchers."""

import itertools
import os
import shutil
import socket

from harness import BUILD, ROOT, SAMPLE, YOKE, Case, label

RANK = BUILD / "tests/fixtures/launched_rank"
VENV = ROOT / "build/venv"
ON_HOSTS = ROOT / "scripts/on_hosts.py"
LOOPBACK = {
    "YOKE_TIMEOUT": 60,
    "YOKE_INTERFACE": "lo",
    "UCX_NET_DEVICES": "lo",
    "UCX_TLS": "sm,self",
    "I_MPI_HYDRA_IFACE": "lo",
}
HYDRA = ["-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo"]
SLURM_SETTINGS = """
ClusterName=test
SlurmctldHost=host0
AuthType=auth/none
CredType=cred/none
SlurmUser=root
ProctrackType=proctrack/pgid
MpiDefault=none
MailProg=/bin/true
StateSaveLocation=/run/state
SlurmdSpoolDir=/run/spool
SlurmdParameters=config_overrides
NodeName=host0 CPUs=4
PartitionName=all Nodes=host0 Default=YES
"""


class Test(Case):
    def program(self, name, source, folder=""):
        found = shutil.which(name, path=f"{folder}:{os.environ['PATH']}:/usr/sbin".lstrip(":"))
        return found or self.skipTest(f"{name} is missing; it comes with {source}")

    def private_host(self):
        """For launchers whose servers listen on every interface."""
        probe = self.command(ON_HOSTS, "ranks", "0", "true", status=None)
        if probe.returncode != 0:
            self.skipTest(probe.stderr)
        return [ON_HOSTS, "launch", "1"]

    def open_mpi(self):
        options = (
            "--allow-run-as-root --oversubscribe --bind-to none --mca oob_tcp_if_include lo"
            " --mca pml ob1 --mca btl self,vader"
        )
        return [self.program("mpirun.openmpi", "openmpi-bin"), *options.split()]

    def mpich(self):
        return [self.program("mpiexec.mpich", "mpich"), *HYDRA]

    def srun(self):
        for name in ("slurmctld", "slurmd", "srun"):
            self.program(name, "slurmctld, slurmd and slurm-client")
        settings = self.folder() / "slurm.conf"
        settings.write_text(SLURM_SETTINGS)
        # Nothing uses cgroups, but slurmd looks for their mount unless it is told a version.
        settings.with_name("cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        script = (
            'PATH=$PATH:/usr/sbin; mkdir /run/state /run/spool; slurmctld && slurmd && srun "$@"'
        )
        return [*self.private_host(), "env", f"SLURM_CONF={settings}", "sh", "-c", script, "sh"]

    def torchrun(self):
        torchrun = self.program("torchrun", "PyTorch", VENV / "bin")
        return [*self.private_host(), torchrun, "--no-python"]

    def job(self, *words, status=0, **variables):
        done = self.command(*words, status=status, env=LOOPBACK | variables)
        return done.stdout + done.stderr

    def check_joins(self, *launcher):
        """`launcher` lacks only the number of ranks."""
        output = self.job(*launcher, "3", RANK, "rejoin")
        self.assert_has(output, *(f"rank {rank} of 3: sums 6 and 21" for rank in range(3)))

    def check_absence(self, *launcher):
        output = self.job(*launcher, "2", RANK, "miss", status=None)
        self.assert_has(output, "rank 1 did not arrive within 1 s")

    def check_survival(self, *launcher, shielded=False, status=0):
        shield = ["sh", "-c", '"$@"; true', "sh"] if shielded else []
        output = self.job(*launcher, "3", *shield, RANK, "survive", status=status)
        self.assert_has(output, "survivor 0 of 2: sum 3", "survivor 1 of 2: sum 3")

    def test_open_mpi_starts_ranks(self):
        self.check_joins(*self.open_mpi(), "-n")
        self.assert_has(self.job(*self.open_mpi(), "-n", "1", SAMPLE), "rank 0 of 1")
        self.check_absence(*self.open_mpi(), "-n")

    def test_survivors_shrink_under_open_mpi(self):
        self.check_survival(*self.open_mpi(), "--enable-recovery", "-n")

    def test_mpich_starts_ranks(self):
        self.check_joins(*self.mpich(), "-n")
        self.assert_has(self.job(*self.mpich(), "-n", "1", SAMPLE), "rank 0 of 1")
        self.check_absence(*self.mpich(), "-n")

    def test_survivors_shrink_under_mpich(self):
        self.check_survival(*self.mpich(), "-n", shielded=True)

    def launchers(self):
        """For each, what gives the words that start that many ranks."""
        return {
            "yoke": lambda ranks: [YOKE, "run", "-n", ranks, "--"],
            "pmix": lambda ranks: [*self.open_mpi(), "-n", ranks],
            "pmi1": lambda ranks: [*self.mpich(), "-n", ranks],
        }

    def test_the_ranks_of_an_inner_launcher_form_a_world_whatever_started_it(self):
        launchers = self.launchers()
        for outer, inner in itertools.permutations(launchers, 2):
            for jobs in (1, 2):
                # The shell stands for a user's script between the launcher and the program.
                program = ("sh", "-c", '"$@"; exit $?', "sh", SAMPLE)
                output = self.job(*launchers[outer](str(jobs)), *launchers[inner]("3"), *program)
                self.assertEqual(output.count("rank 2 of 3"), jobs, (outer, inner, output))
                self.assertEqual(output.count(" of 3"), 3 * jobs, (outer, inner, output))

    def test_an_inner_launcher_of_one_rank_is_taken_by_its_precedence(self):
        yoke, pmix, _ = self.launchers().values()
        self.assertEqual(self.job(*pmix("2"), *yoke("1"), SAMPLE).count("rank 0 of 1"), 2)
        self.assert_has(self.job(*yoke("2"), *pmix("1"), SAMPLE), "rank 1 of 2")

    def test_an_outer_launcher_of_one_rank_hides_none_that_cannot_be_asked(self):
        for start in self.launchers().values():
            for variable in ("SLURM_STEP_NUM_TASKS", "WORLD_SIZE"):
                output = self.job(*start("1"), "env", f"{variable}=2", SAMPLE, status=None)
                self.assert_has(output, f"{variable} says that this is one of 2 ranks")
                self.assert_has(self.job(*start("1"), SAMPLE, **{variable: 2}), "rank 0 of 1")

    def test_pmi1_serves_where_the_pmix_library_is_missing(self):
        missing = {"PMIX_NAMESPACE": "job", "YOKE_PMIX_LIBRARY": self.folder() / "libpmix.so"}
        self.assert_has(self.job(SAMPLE, status=1, **missing), "YOKE_PMIX_LIBRARY", "libpmix.so")
        output = self.job(*self.mpich(), "-n", "2", "env", "-uMPI_LOCALNRANKS", SAMPLE, **missing)
        self.assert_has(output, "rank 1 of 2")

    def test_one_of_several_ranks_is_never_a_world_of_one(self):
        torchrun = {"TORCHELASTIC_RUN_ID": "job", "WORLD_SIZE": 2, "RANK": 0}
        for variables, words in (
            ({"SLURM_STEP_NUM_TASKS": 2}, "--mpi=pmi2"),
            ({"PMI_SIZE": 2}, "PMI_SIZE"),
            ({"PMI_PORT": "127.0.0.1:0"}, "-pmi-port"),
            ({"PMI_SIZE": 2, "PMI_RANK": 0, "PMI_FD": 0}, "no open socket"),
            ({"PMI_SIZE": 2, "PMI_RANK": 2, "PMI_FD": 0}, 'PMI_RANK is "2"'),
            ({"WORLD_SIZE": 2}, "from_store"),
            (torchrun, "TORCHELASTIC_USE_AGENT_STORE"),
            (torchrun | {"TORCHELASTIC_USE_AGENT_STORE": True}, "MASTER_ADDR"),
        ):
            self.assert_has(self.job(SAMPLE, status=1, **variables), words)
        # The script of a batch job is not one of its tasks.
        self.assert_has(self.job(SAMPLE, SLURM_NTASKS=2), "rank 0 of 1")

    def test_a_torchrun_store_that_is_down_is_named(self):
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            host, port = deaf.getsockname()
            variables = {"TORCHELASTIC_RUN_ID": "job", "TORCHELASTIC_USE_AGENT_STORE": True}
            variables |= {"MASTER_ADDR": host, "MASTER_PORT": port, "WORLD_SIZE": 2, "RANK": 0}
            output = self.job(SAMPLE, status=1, YOKE_TIMEOUT=0.1, **variables)
        self.assert_has(output, f"{host}:{port}", "YOKE_TIMEOUT", "refused")

    def build_with_mpi(self, flavour, source):
        program = self.folder() / "program"
        compiler = self.program(f"mpicxx.{flavour}", f"lib{flavour}-dev")
        headers = (f"-I{ROOT}/{folder}/include" for folder in ("sdk", "hooks_interface"))
        library = next(BUILD.glob("lib*/libyoke.so"))
        linking = (library, f"-Wl,-rpath,{library.parent}")
        self.command(compiler, "-std=c++20", *headers, source, *linking, "-o", program)
        return program

    def test_the_mpi_sample_agrees_with_each_mpi(self):
        for flavour, launcher in (("openmpi", self.open_mpi()), ("mpich", self.mpich())):
            sample = self.build_with_mpi(flavour, ROOT / "samples/mpi/main.cpp")
            output = self.job(*launcher, "-n", "3", sample)
            self.assert_has(output, "rank 2 of 3: Yoke's sum is 6, and MPI's is 6")

    def test_an_mpi_program_shares_pmix_but_not_pmi1(self):
        source = ROOT / "tests/fixtures/beside_mpi.cpp"
        output = self.job(*self.open_mpi(), "-n", "2", self.build_with_mpi("openmpi", source))
        self.assertEqual(output.count("a world of 2"), 2, output)
        output = self.job(*self.mpich(), "-n", "2", self.build_with_mpi("mpich", source))
        self.assertEqual(output.count("from_all_gather"), 2, output)

    @label("full")
    def test_intel_mpi_starts_ranks(self):
        if not (VENV / "bin/impi_info").exists():
            self.skipTest("Intel MPI is missing; run scripts/setup launchers")
        path = f"PATH={VENV / 'bin'}:{os.environ['PATH']}"
        mpiexec = ["env", f"I_MPI_ROOT={VENV}", path, "mpiexec.hydra", *HYDRA, "-n"]
        self.check_joins(*mpiexec)
        self.check_absence(*mpiexec)
        self.check_survival(*mpiexec, shielded=True)

    @label("full")
    def test_srun_starts_ranks_with_pmi2_and_says_so_without(self):
        self.check_joins(*self.srun(), "--mpi=pmi2", "-n")
        self.check_survival(*self.srun(), "--mpi=pmi2", "--kill-on-bad-exit=0", "-n", status=1)
        self.assert_has(self.job(*self.srun(), "-n", "2", SAMPLE, status=1), "--mpi=pmi2")

    @label("full")
    def test_srun_starts_ranks_with_pmix(self):
        if "pmix" not in self.job(*self.srun(), "--mpi=list"):
            self.skipTest("this Slurm was built without PMIx")
        self.check_joins(*self.srun(), "--mpi=pmix", "-n")
        self.check_survival(*self.srun(), "--mpi=pmix", "--kill-on-bad-exit=0", "-n", status=1)

    @label("full")
    def test_torchrun_starts_ranks(self):
        self.check_joins(*self.torchrun(), "--nproc-per-node")
        self.check_joins(*self.torchrun(), "--standalone", "--nproc-per-node")
        self.check_absence(*self.torchrun(), "--nproc-per-node")
        self.check_survival(*self.torchrun(), "--nproc-per-node", shielded=True)

    @label("full")
    def test_torchrun_nests_either_way(self):
        *host, torchrun, flag = self.torchrun()
        for start in self.launchers().values():
            outer = (torchrun, flag, "--nproc-per-node=1", *start("2"))
            inner = (*start("1"), torchrun, flag, "--nproc-per-node=2")
            for launchers in (outer, inner):
                self.assert_has(self.job(*host, *launchers, SAMPLE), "rank 1 of 2")

    @label("full")
    def test_torchrun_restarts_ranks_on_a_used_store(self):
        script = f'"{SAMPLE}" && [ "$TORCHELASTIC_RESTART_COUNT" = 1 ] && echo restarted'
        options = ("--max-restarts=1", "--nproc-per-node=2")
        output = self.job(*self.torchrun(), *options, "sh", "-c", script)
        self.assertEqual(output.count("restarted\n"), 2, output)

    @label("full")
    def test_contradictions_under_torchrun_are_named(self):
        for change, words in (
            ("WORLD_SIZE=$((3 + RANK % 2))", "rank 0 has 3, rank 1 has 4"),
            ("RANK=$((RANK > 0))", "rank 1 is claimed twice"),
        ):
            words_of_job = (*self.torchrun(), "--nproc-per-node=3", "sh", "-c")
            self.assert_has(self.job(*words_of_job, f'{change} "{SAMPLE}"', status=1), words)
