"""derive, with one secret key and with --pairs."""

from harness import ALL_CURVES, CURVES, Case


class Exchange(Case):
    def test_two_people_agree(self):
        for curve in CURVES:
            self.sh(f"ellig keygen -c {curve} -o a --force; ellig keygen -c {curve} -o b --force")
            self.same("ellig derive -k a b.pub", "ellig derive -k b --hidden-key a.hidden")
        self.sh("umask 0; ellig derive -k a b.pub -o shared")
        self.assertEqual(self.mode("shared"), 0o600)

    def test_only_bare_takes_any_bytes(self):
        twist, zero = "02" + "00" * 31, "00" * 32
        self.sh("ellig keygen -o k; ellig keygen -c ed25519 -o ed")
        self.refused(f"ellig derive -k k {twist}", "not on the curve; if it is a hidden key, give --hidden-key")
        self.assertRegex(self.sh(f"ellig derive -k k --bare {twist}"), "^[0-9a-f]{64}$")
        self.refused(f"ellig derive -k k --bare {zero}", "low order")
        self.refused(f"ellig derive -k k --hidden-key {zero}", "once decoded")
        self.refused(f"ellig derive -k ed --bare {twist}", "only on curve25519")

    def test_bare_takes_the_bare_point_of_a_hidden_key(self):
        self.sh("ellig keygen -o k; ellig keygen -n 20 -o peers")
        self.same(
            "ellig derive -k k --bare --hidden-key peers.hidden",
            "ellig decode --bare peers.hidden | ellig derive -k k --bare",
        )


class Pairs(Case):
    def test_each_line_gives_what_its_key_would(self):
        for curve in ALL_CURVES:
            self.sh(f"ellig keygen -c {curve} -n 3 > ours; ellig keygen -c {curve} -n 3 > theirs")
            expected = "for n in 1 2 3; do sed -n ${n}p theirs | ellig derive -k <(sed -n ${n}p ours); done"
            self.same("paste ours theirs | ellig derive --pairs", expected)
            self.same("paste -d ' ' <(cut -f 3 ours) <(cut -f 2 theirs) | ellig derive --pairs", expected)
            self.same("paste ours <(cut -f 1 theirs) | sed 's/$/\\r/' | ellig derive --pairs --hidden-key", expected)

    def test_both_sides_agree_in_batches(self):
        self.sh("ellig keygen -n 5000 > ours; ellig keygen -n 5000 > theirs")
        for options in ("", "--hidden-key", "--bare", "--bare --hidden-key"):
            derive = f"ellig derive --pairs -j 3 {options}"
            self.same(f"paste ours theirs | {derive}", f"paste <(cut -f 3 theirs) ours | {derive}")
        self.assertEqual(len(set(self.sh("paste ours theirs | ellig derive --pairs").split())), 5000)

    def test_other_forms_of_secret_and_peer(self):
        self.sh("ellig keygen -o a; ellig keygen -o b")
        for form in ("age", "wg", "line"):
            pair = f"paste <(ellig convert --secret --to {form} a) <(ellig convert --to age b)"
            self.same(f"{pair} | ellig derive --pairs", "ellig derive -k a b.pub")

    def test_a_bad_line_is_named_and_not_quoted(self):
        good = self.sh("ellig keygen -c p256").strip()
        _, peer, secret = good.split()
        other = self.sh("ellig keygen | cut -f 3").strip()
        bad = {
            secret: "nothing follows",
            good: "nothing follows",
            f"{secret}\t{peer[:-2]}": "32 bytes, not 33",
            f"{secret}\t{secret}": "this is a secret key",
            f"{peer}\t{secret}": "expected a secret key",
            f"{secret[:-1]}\t{peer}": "secret",
            f"ellig-secret:p256:{'0' * 64}\t{peer}": "this is not a secret key",
            f"{other}\t{peer}": "a run has one curve",
        }
        answer = self.sh("ellig derive --pairs", stdin=f"{secret}\t{peer}")
        for line, cause in bad.items():
            lines = f"{secret}\t{peer}\n{line}\n{good}\t{peer}\n"
            self.assertEqual(self.sh("ellig derive --pairs", lines, 2, cause), answer)
            self.assertEqual(
                self.sh("ellig derive --pairs --keep-going", lines, 2, "input:2: "), f"{answer}-\n{answer}"
            )
            self.assertNotRegex(self.errors, "[0-9a-f]{16}")
        self.refused("ellig derive --pairs -k k", "excludes")
        self.refused("ellig derive --pairs --from raw", "reads lines")

    def test_each_line_is_answered_at_once(self):
        for suite, command, peers in (
            ("gls254", "derive", "ellig keygen -c gls254 -n 3 | cut -f 2"),
            ("xwing", "decapsulate", "ellig encapsulate keys | cut -f 1"),
        ):
            lines = self.sh(f"ellig keygen -c {suite} -n 3 > keys; {peers} | paste keys - | tee lines").splitlines(True)
            process = self.start(f"ellig {command} --pairs", bufsize=0)
            for line, answer in zip(lines, self.sh(f"ellig {command} --pairs lines").split(), strict=True):
                process.stdin.write(line.encode())
                self.assertEqual(process.stdout.readline().decode(), answer + "\n")
