"""audit on several threads."""

import random

from harness import Case


class AuditOnThreads(Case):
    def test_the_number_of_threads_does_not_change_the_report(self):
        for size, count in ((64, 20000), (70, 200)):
            self.write("strings", random.Random(size).randbytes(size * count))
            audit = f"ellig audit --json -c gls254 --from raw --size {size} strings"
            self.same(f"{audit} -j 3", f"{audit} -j 1")
