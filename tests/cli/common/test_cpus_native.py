"""One binary for every x86-64 CPU: a stray instruction would be SIGILL here."""

import platform
import unittest

from harness import CURVES, PROGRAM, Case, needs

KERNELS = {"qemu64": "portable", "SandyBridge": "portable", "Haswell": "avx2 portable", "Haswell,-xsave": "portable"}


@needs("qemu-x86_64")
@unittest.skipUnless(platform.machine() == "x86_64", "needs an x86-64 build")
class OldProcessors(Case):
    def test_each_runs_the_kernels_that_it_can(self):
        for cpu, kernels in KERNELS.items():
            with self.subTest(cpu):
                self.add_command("old", ["qemu-x86_64", "-cpu", cpu, *PROGRAM])
                self.assertEqual(self.sh("old info --kernels").split(), kernels.split())
                self.refused(f"old keygen --kernel {'avx512' if 'avx2' in kernels else 'avx2'}", "kernel")
                for curve in CURVES:
                    self.sh(f"old keygen -c {curve} -n 9 -o k --force; head -1 k > one")
                    self.same(f"old encode -c {curve} k.pub | old decode -c {curve}", "ellig pubkey k")
                    self.same("old derive -k one k.pub", "ellig derive -k one k.pub")
                    self.sh(
                        f"old sign -k one --lines k.pub | old verify -c {curve} -p $(head -1 k.pub) -s - --lines k.pub"
                    )
