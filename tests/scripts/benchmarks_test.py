import math
import sys

from harness import ROOT, Case

sys.path.append(str(ROOT / "benchmarks"))
import timing
import turns
from contenders import Contender

# Two ranks run three batches each, and note them in a file.
TIMER = """
rank() {
  for batch in 1 2 3; do
    printf x > "$READY_FIFO"
    head -c 1 "$GO_FIFO" > /dev/null
    printf %s "$NAME" >> "$LOG"
    # As a collective does, this keeps a rank from taking the other's turn.
    if [ "$1" = 0 ]; then echo > "$LOG.$NAME"; else read -r _ < "$LOG.$NAME"; fi
  done
}
rank 0 & rank 1
wait
echo "$1 1.5"
"""


class Test(Case):
    def timer(self, name, log):
        self.command("mkfifo", f"{log}.{name}")
        return Contender(name, ["sh", "-c", TIMER, "sh"], {"NAME": name, "LOG": str(log)})

    def test_jobs_take_turns_batch_by_batch(self):
        log = self.folder() / "log"
        outputs = turns.run_all([self.timer("a", log), self.timer("b", log)], 8, 60)
        self.assertEqual(outputs, ["8 1.5\n", "8 1.5\n"])
        self.assertEqual(log.read_text(), "aabb" * 3)

    def test_a_job_that_never_ends_its_turn_counts_as_unfinished(self):
        stuck = Contender("stuck", ["sh", "-c", 'exec cat "$GO_FIFO"'])
        self.assertEqual(turns.run_all([stuck], 8, 0.1), [None])

    def test_a_job_that_fails_ends_the_run(self):
        with self.assertRaisesRegex(SystemExit, "broken exited with status 3"):
            turns.run_all([Contender("broken", ["sh", "-c", "exit 3"])], 8, 60)

    def test_one_unlucky_time_in_the_middle_round_leaves_the_ratios_alone(self):
        rounds = [
            {"a": speed, "b": 2 * speed, "c": 4 * speed, "d": math.inf} for speed in (1, 2, 4)
        ]
        rounds[1]["a"] = 3
        self.assertEqual(timing.medians(rounds), {"a": 2, "b": 4, "c": 8, "d": math.inf})
