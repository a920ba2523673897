"""Installs the build into a temporary folder, and uses the library from there as each language's users do."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[3]
CMAKE = os.environ["ELLIG_CMAKE"]
HANDSHAKE = "the client and the server have the same key\na probe gets no answer\n"
CC = "cc -std=c99 -pedantic -Wall -Wextra -Werror"


def manual_example(first_word):
    return re.findall(rf"^\.Bd -literal.*\n({first_word}(?:.*\n)*?)\.Ed", (TOP / "man/ellig.3").read_text(), re.M)[0]


class Installed(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.prefix = self.folder / "prefix"
        install = [CMAKE, "--install", os.environ["ELLIG_BUILD"], "--prefix", str(self.prefix)]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        self.libraries = next(self.prefix.rglob("libellig.a")).parent
        self.examples = self.prefix / "share/doc/ellig/examples"
        self.header = (self.prefix / "include/ellig.h").read_text()
        self.app = "#include <ellig.h>\n#include <string.h>\nint main(void) {\n" + manual_example("ellig_context")
        (self.folder / "app.c").write_text(self.app + "return status || memcmp(back, key, 32); }\n")

    def shell(self, command, status=0):
        paths = {"PKG_CONFIG_PATH": f"{self.libraries}/pkgconfig", "LD_LIBRARY_PATH": str(self.libraries)}
        done = subprocess.run(
            command, shell=True, cwd=self.folder, env=os.environ | paths, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout if status == 0 else done.stderr

    def needed(self, path):
        return set(re.findall(r"NEEDED.*\[(.*?)\.so", self.shell(f"readelf --dynamic {path}")))

    def test_the_manuals_example_links_either_library_through_pkg_config(self):
        self.shell(f"{CC} app.c $(pkg-config --cflags --libs ellig) && ./a.out")
        self.assertIn("[libellig.so.0]", self.shell("readelf --dynamic a.out"))
        self.shell(f"{CC} -static app.c $(pkg-config --static --cflags --libs ellig) && ./a.out")

    def test_cmake_finds_either_library(self):
        project = "cmake_minimum_required(VERSION 3.22)\nproject(app C)\nfind_package(ellig 0.4 REQUIRED)\n"
        for name in ("ellig", "ellig_static"):
            project += f"add_executable({name} app.c)\ntarget_link_libraries({name} ellig::{name})\n"
        (self.folder / "CMakeLists.txt").write_text(project)
        generator = "-G Ninja" if shutil.which("ninja") else ""
        self.shell(f"{CMAKE} -B build {generator} -DCMAKE_PREFIX_PATH=prefix && {CMAKE} --build build")
        self.shell("build/ellig && build/ellig_static")
        self.assertNotIn("libellig", self.needed("build/ellig_static"))

    def test_the_compiler_warns_of_an_ignored_result(self):
        (self.folder / "careless.c").write_text(self.app + "ellig_pubkey(e, key, 32, secret, 32, 0); return status; }")
        self.assertIn("unused-result", self.shell(f"{CC} -c careless.c $(pkg-config --cflags ellig)", status=1))

    def test_the_header_the_manual_and_the_exports_name_the_same_functions(self):
        declared = set(re.findall(r"^\w.*?\b(ellig_\w+)\(", self.header, re.M))
        symbols = self.shell(f"nm --dynamic --defined-only {self.libraries}/libellig.so")
        self.assertEqual(set(re.findall(r" [^A] (\w+)", symbols)), declared)
        manual = (self.prefix / "share/man/man3/ellig.3").read_text()
        self.assertEqual(set(re.findall(r"Fn (ellig_\w+)", manual)), declared)
        self.assertEqual(set(re.findall(r"\bELLIG_\w+", manual)), set(re.findall(r"(ELLIG_\w+) = ", self.header)))

    def test_the_shared_library_needs_only_libsodium_and_the_runtimes(self):
        runtimes = {"libc", "libm", "libstdc++", "libgcc_s", "libpthread"}
        needed = {name for name in self.needed(os.environ["ELLIG_LIBRARY"]) if not name.startswith("ld-")}
        self.assertEqual(needed - runtimes, {"libsodium"})

    def test_the_handshake_in_c(self):
        build = f"{CC} {self.examples}/handshake.c $(pkg-config --cflags --libs ellig libsodium)"
        self.assertEqual(self.shell(f"{build} && ./a.out"), HANDSHAKE)

    def test_the_handshake_and_the_manuals_example_in_python(self):
        self.assertEqual(self.shell(f"{sys.executable} -B {self.examples}/handshake.py"), HANDSHAKE)
        subprocess.run([sys.executable, "-B", "-c", manual_example("import")], check=True)

    @unittest.skipUnless(shutil.which("go"), "needs Go")
    def test_the_handshake_in_go(self):
        # Go's cache does not notice that pkg-config's answer has changed, but it does notice a new source folder.
        shutil.copy(self.examples / "handshake.go", self.folder)
        self.assertEqual(self.shell("go run handshake.go"), HANDSHAKE)
