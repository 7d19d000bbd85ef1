import os
import pty
import select
import signal
import socket
import subprocess
import sys

from harness import DEADLINE, SAMPLE, YOKE, Case, label


def shell(ranks, script, *options):
    return (YOKE, "run", "-n", str(ranks), *options, "--", "sh", "-c", script)


def python(ranks, script):
    return (YOKE, "run", "-n", str(ranks), "--", sys.executable, "-c", script)


# Each rank prints its id, and that of a grandchild in a session of its own.
FAMILY = "setsid sleep 600 & echo $!; echo $$; wait"


@label("sanitized")
class Test(Case):
    def watch(self, process, count):
        watchers = [os.pidfd_open(int(self.read_line(process))) for _ in range(count)]
        for watcher in watchers:
            self.addCleanup(os.close, watcher)
        return watchers

    def test_ranks_join_and_reduce_in_one_program_after_another(self):
        done = self.command(*shell(3, f"'{SAMPLE}' && '{SAMPLE}'"))
        self.assertEqual(done.stdout.count("1000000 of 1000000 sums are 6"), 6)
        self.assertEqual(done.stderr, "")

    def test_ranks_that_fail_are_replaced_and_only_their_last_processes_count(self):
        script = """echo $YOKE_RANK.$YOKE_RESPAWN_COUNT
            case $YOKE_RANK.$YOKE_RESPAWN_COUNT in 0.0) kill -9 $$ ;; 1.[01]) exit 3 ;; esac"""
        done = self.command(*shell(3, script, "--respawn", "3"))
        self.assertEqual(sorted(done.stdout.split()), ["0.0", "0.1", "1.0", "1.1", "1.2", "2.0"])
        self.assert_has(done.stderr, "rank 0 was killed by SIGKILL, and has been replaced")
        self.assertEqual(done.stderr.count("rank 1 exited with status 3, and has been"), 2)

    def test_a_failure_beyond_the_last_replacement_ends_the_job(self):
        script = "[ $YOKE_RANK = 0 ] && exec sleep 600; echo ran; exit $((3 + YOKE_RESPAWN_COUNT))"
        done = self.command(*shell(2, script, "--respawn=2"), status=5)
        self.assertEqual(done.stdout, "ran\n" * 3)
        for bad in ("-1", "x", "1.5"):
            done = self.command(*shell(2, "true", "--respawn", bad), status=2)
            self.assert_has(done.stderr, "--respawn")

    def test_a_replacement_begins_a_new_line_and_what_its_rank_had_started_is_gone(self):
        script = """if [ $YOKE_RESPAWN_COUNT = 0 ]; then
            sleep 600 & echo $!; read line; printf half; exit 1; fi; echo new; read line"""
        job = self.start(*shell(1, script, "--respawn", "1"), stdin=subprocess.PIPE)
        (child,) = self.watch(job, 1)
        job.stdin.write(b"\n")
        self.assertEqual([self.read_line(job), self.read_line(job)], ["half", "new"])
        self.wait_readable(child)
        job.stdin.write(b"\n")
        self.assertEqual(job.wait(DEADLINE), 0)

    def test_ranks_that_the_user_has_ended_are_not_replaced(self):
        job = self.start(*shell(2, "echo ready; exec sleep 600", "--respawn", "9"))
        self.assertEqual([self.read_line(job), self.read_line(job)], ["ready"] * 2)
        job.terminate()
        self.assertEqual(job.wait(DEADLINE), 128 + signal.SIGTERM)
        self.assertEqual(job.stdout.read(), b"")

    def test_the_log_is_on_request(self):
        done = self.command(YOKE, "run", "-n", "2", SAMPLE, env={"YOKE_LOG": "INFO"})
        self.assert_has(done.stderr, "libyoke_cpu.so", "joined as process 1 of 2")
        self.assert_has(self.command(SAMPLE, env={"YOKE_LOG": "loud"}).stderr, "YOKE_LOG", "loud")

    def test_arguments_arrive_unchanged(self):
        words = ["--", "-n", "", "[a,b]", "two words", "$HOME", "--help", "++"]
        for dashes in (["--"], []):
            done = self.command(YOKE, "run", "-n", "1", *dashes, "printf", "<%s>", *words)
            self.assertEqual(done.stdout, "".join(f"<{word}>" for word in words))

    def test_output_lines_stay_whole_and_unchanged(self):
        script = """if 1:
            import os
            letter = os.environ["YOKE_RANK"].encode()
            for _ in range(30):
                for out in (1, 2):
                    for _ in range(40):
                        os.write(out, letter * 2500)
                    os.write(out, b"\\xff\\0\\r\\n")
            if letter == b"0":
                os.write(1, b"no end")
        """
        done = self.command(*python(4, script), text=False)
        lines = sorted([str(rank).encode() * 100000 + b"\xff\0\r" for rank in range(4)] * 30)
        for stream, tail in ((done.stdout, b"no end"), (done.stderr, b"")):
            *whole, last = stream.split(b"\n")
            self.assertTrue(sorted(whole) == lines)
            self.assertEqual(last, tail)

    def test_input_goes_to_rank_zero(self):
        done = self.command(*shell(2, 'echo "$YOKE_RANK/$YOKE_WORLD_SIZE:$(cat)"'), input="text")
        self.assertEqual(sorted(done.stdout.split()), ["0/2:text", "1/2:"])

    def test_a_failed_rank_ends_the_job_with_its_status(self):
        for fate, status, words in (("exit 7", 7, "status 7"), ("kill -KILL $$", 137, "SIGKILL")):
            script = f"trap '' TERM; if [ $YOKE_RANK = 1 ]; then {fate}; fi; sleep 600"
            self.assert_has(self.command(*shell(3, script), status=status).stderr, "rank 1", words)

    def test_the_status_is_that_of_the_rank_at_fault_even_if_it_exits_last(self):
        fifo = self.folder() / "fifo"
        os.mkfifo(fifo)
        # Rank 1's program dies. Its script ends only when the launcher has given up on it.
        bench = f"'{YOKE}' bench --sizes 8 -i 1000000000"
        script = f"""
            if [ $YOKE_RANK = 0 ]; then echo $$ >'{fifo}'; exec {bench}; fi
            read other <'{fifo}'
            YOKE_LOG=info sh -c 'echo $$; exec "$@"' - {bench} 2>&1 |
                {{ read pid; grep -q joined; kill -KILL $pid; }}
            trap 'exit 9' TERM
            while :; do :; done"""
        done = self.command(*shell(2, script), status=9)
        self.assert_has(done.stderr, "rank 1 died")

    def test_keep_going_lets_the_others_run_on(self):
        script = "if [ $YOKE_RANK = 1 ]; then exit 5; fi; read word; echo $word"
        job = self.start(
            *shell(2, script, "--keep-going"), stdin=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.assert_has(self.read_line(job), "rank 1", "status 5")
        with self.assertRaises(subprocess.TimeoutExpired):
            job.wait(2.5)  # This is longer than the launcher would otherwise let ranks linger.
        self.assertEqual(job.communicate(b"alive\n", DEADLINE)[0], b"alive\n")
        self.assertEqual(job.returncode, 5)

    def test_signals_are_passed_on(self):
        script = """if 1:
            import signal
            wanted = {signal.SIGUSR1, signal.SIGINT, signal.SIGHUP, signal.SIGTERM}
            signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
            print("ready", flush=True)
            for _ in wanted:
                print(int(signal.sigwait(wanted)), flush=True)
        """
        job = self.start(*python(2, script))
        self.assertEqual([self.read_line(job) for _ in range(2)], ["ready"] * 2)
        for number in (signal.SIGUSR1, signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
            job.send_signal(number)
            self.assertEqual([self.read_line(job) for _ in range(2)], [str(int(number))] * 2)
        self.assertEqual(job.wait(DEADLINE), 0)

    def test_a_signal_to_the_group_reaches_a_program_under_a_script_once(self):
        program = self.folder() / "program.py"
        program.write_text("""if 1:
            import signal
            wanted = {signal.SIGUSR1, signal.SIGTERM}
            signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
            print("ready", flush=True)
            while signal.sigwait(wanted) == signal.SIGUSR1:
                print("usr1", flush=True)
            print("again" if signal.sigtimedwait(wanted, 0.5) else "saved")
        """)
        script = f"trap : USR1; '{sys.executable}' '{program}'; echo late"
        job = self.start(*shell(1, script), start_new_session=True)
        for awaited, number in (("ready", signal.SIGUSR1), ("usr1", signal.SIGTERM)):
            self.assertEqual(self.read_line(job), awaited)
            os.killpg(job.pid, number)
        self.assertEqual(job.communicate(timeout=DEADLINE)[0], b"saved\n")

    def test_lines_stay_whole_on_a_terminal_that_stalls(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        script = "import os; print((os.environ['YOKE_RANK'] * 999 + '\\n') * 300, end='')"
        job = self.start(*python(2, script), stdout=theirs)
        os.close(theirs)
        seen = b""
        for stalls in range(1, 7):
            with self.assertRaises(subprocess.TimeoutExpired):
                job.wait(0.3)  # It can't finish while nobody reads.
            while len(seen) < stalls * 100100:
                self.wait_readable(ours)
                seen += os.read(ours, 4096)
        self.assertEqual(set(seen.split()), {b"0" * 999, b"1" * 999})

    def test_no_process_is_left_however_the_launcher_ends(self):
        def kill_supervisor(job):
            supervisor = self.command("ps", "-o", "pid=", "--ppid", str(job.pid)).stdout
            os.kill(int(supervisor), signal.SIGKILL)

        for end in (
            lambda job: job.terminate(),
            lambda job: job.kill(),
            lambda job: os.killpg(job.pid, signal.SIGKILL),
            kill_supervisor,
        ):
            job = self.start(*shell(2, FAMILY), start_new_session=True)
            watchers = self.watch(job, 4)
            end(job)
            for watcher in watchers:
                self.wait_readable(watcher)
            self.assertNotEqual(job.wait(DEADLINE), 0)

    def test_no_file_is_made(self):
        folder = self.folder()
        shared = set(os.listdir("/dev/shm"))
        script = f"'{SAMPLE}' >/dev/null; ls -A . /dev/shm"
        done = self.command(*shell(2, script), cwd=folder, env={"TMPDIR": folder, "HOME": folder})
        self.assertEqual(list(folder.iterdir()), [])
        self.assertFalse([name for name in set(done.stdout.split()) - shared if "yoke" in name])

    def test_a_reader_that_stops_reading_does_not_keep_ranks_alive(self):
        job = self.start(*shell(1, "echo $$; exec yes"))
        (watcher,) = self.watch(job, 1)
        job.kill()
        self.wait_readable(watcher)

    def test_a_reader_that_leaves_ends_the_job(self):
        job = self.start(*shell(2, "exec yes"))
        self.read_line(job)
        job.stdout.close()
        self.assertEqual(job.wait(DEADLINE), 128 + signal.SIGPIPE)

    def test_lost_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = self.command(*shell(1, "echo text"), stdout=full, status=1)
        self.assert_has(done.stderr, "No space left")

    def test_on_a_terminal_prompts_show_and_ctrl_c_works(self):
        script = "test -t 1 && printf 'name? ' && read name && echo hello $name && exec sleep 600"
        pid, terminal = pty.fork()
        if pid == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execv(YOKE, shell(1, script))
        self.addCleanup(os.close, terminal)
        seen = b""
        for awaited, answer in ((b"name? ", b"you\n"), (b"hello you\r\n", b"\x03")):
            while awaited not in seen:
                self.wait_readable(terminal)
                seen += os.read(terminal, 1000)
            os.write(terminal, answer)
        self.wait_readable(os.pidfd_open(pid))
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), 130)

    def test_on_a_terminal_rank_0_is_replaced_with_its_children_but_not_after_ctrl_c(self):
        # Without the second sleep, the group would be orphaned, which wakes a stopped launcher.
        script = """if [ $YOKE_RESPAWN_COUNT = 0 ]; then sleep 600 & echo $! > child; exit 1; fi
            kill -0 $(cat child) 2>&- && exit 0
            trap '' INT; sleep 600 &
            trap 'exit 7' INT; echo ready $YOKE_RESPAWN_COUNT; wait"""
        for is_launcher_late in (True, *[False] * 10):
            folder = self.folder()
            pid, terminal = pty.fork()
            if pid == 0:
                os.chdir(folder)
                signal.signal(signal.SIGINT, signal.SIG_DFL)
                os.execv(YOKE, shell(1, script, "--respawn", "5"))
            self.addCleanup(os.close, terminal)
            seen = b""
            while b"ready 1" not in seen:
                self.wait_readable(terminal)
                seen += os.read(terminal, 1000)
            if is_launcher_late:
                os.kill(pid, signal.SIGSTOP)
                os.waitpid(pid, os.WUNTRACED)
            os.write(terminal, b"\x03")
            if is_launcher_late:
                while select.select([terminal], [], [], 0.3)[0]:
                    seen += os.read(terminal, 1000)
                os.kill(pid, signal.SIGCONT)
                self.assertNotIn(b"ready 2", seen)
            self.wait_readable(os.pidfd_open(pid))
            self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), 7)

    def test_ranks_are_bound_when_the_cores_can_be_shared_equally(self):
        cores = sorted(os.sched_getaffinity(0))[-2:]
        if len(cores) < 2:
            self.skipTest("this needs two cores")
        os.sched_setaffinity(0, cores)

        def bindings(*options):
            script = "import os; print(*sorted(os.sched_getaffinity(0)))"
            done = self.command(YOKE, "run", *options, "--", sys.executable, "-c", script)
            return sorted([*map(int, line.split())] for line in done.stdout.splitlines())

        self.assertEqual(bindings("-n", "2"), [[core] for core in cores])
        self.assertEqual(bindings("-n", "3"), [cores] * 3)
        self.assertEqual(bindings("-n", "4"), [[core] for core in sorted(cores * 2)])
        self.assertEqual(bindings("-n", "2", "--no-bind"), [cores] * 2)

    def test_a_caller_without_the_secret_is_turned_away(self):
        script = f"if [ $YOKE_RANK = 0 ]; then echo $YOKE_JOB; read go; fi; '{SAMPLE}'"
        job = self.start(*shell(2, script), stdin=subprocess.PIPE)
        name = self.read_line(job).split(":")[0]
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as outsider:
            outsider.settimeout(DEADLINE)
            outsider.connect(f"\0yoke-{name}")
            outsider.send(b"x" * 100)
            self.assertEqual(outsider.recv(100), b"")
        wrong = {"YOKE_JOB": f"{name}:{'0' * 32}", "YOKE_RANK": 0, "YOKE_WORLD_SIZE": 2}
        self.assert_has(self.command(SAMPLE, env=wrong, status=1).stderr, "cannot join")
        self.assertEqual(job.communicate(b"\n", DEADLINE)[0].count(b"sums are 3"), 2)
        self.assertEqual(job.returncode, 0)

    def test_bad_usage_is_explained(self):
        for count in ("0", "65", "two", "1.5"):
            done = self.command(YOKE, "run", "-n", count, "--", "true", status=2)
            self.assert_has(done.stderr, count, "1 to 64")
        self.assert_has(self.command(YOKE, "run", "-n", "2", status=2).stderr, "program")
        self.assert_has(self.command(YOKE, "run", "--", "true", status=2).stderr, "--ranks")
        self.assert_has(self.command(YOKE, "rnu", status=2).stderr, "rnu")
        done = self.command(YOKE, "run", "-n", "3", "--", "./absent", status=127)
        self.assertEqual(done.stderr.count("./absent"), 1)
