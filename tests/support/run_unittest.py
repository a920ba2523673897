"""Runs one file of tests: run_unittest.py FILE, from its folder.

If none fails but some are skipped, they are added to the file that ELLIG_SKIPS names, and the status tells CTest so.
"""

import os
import sys
import unittest

SKIPPED = 77


def run() -> tuple[bool, list[str]]:
    """Whether it passed, and what it skipped."""
    try:
        result = unittest.main(module=None, exit=False).result
    except unittest.SkipTest as reason:  # on import
        return True, [f"{sys.argv[1]}: {reason}"]
    skipped = [f"{test.id()}: {reason}" for test, reason in result.skipped]
    return result.wasSuccessful() and bool(result.testsRun or skipped), skipped


sys.path[0] = os.getcwd()
has_passed, skips = run()
with open(os.environ.get("ELLIG_SKIPS", os.devnull), "a") as file:
    file.writelines(f"{line}\n" for line in skips)
sys.exit((SKIPPED if skips else 0) if has_passed else 1)
