"""--version, info and speed."""

from harness import Case


class Reports(Case):
    def test_version_info_and_speed(self):
        self.assertRegex(self.sh("ellig --version"), r"^ellig \d+\.\d+\.\d+\n$")
        self.assertRegex(self.sh("ellig info --kernels"), "^(avx512\n)?(avx2\n)?(pmull\n)?portable\n$")
        self.assertRegex(self.sh("ELLIG_KERNEL=portable ellig info"), "gls254 +portable")
        self.assertRegex(
            self.sh("ellig speed -c gls254 --kernel $(ellig info --kernels | sed -n 1p)"),
            r"gls254 .* verify +[1-9]\d*\n",
        )
