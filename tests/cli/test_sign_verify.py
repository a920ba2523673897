"""sign and verify."""

import hashlib
import os

from harness import CURVES, Case


class Signatures(Case):
    def test_each_curve_mode_and_form(self):
        self.write("long", "x" * 100_000)
        for curve in CURVES:
            self.sh(f"ellig keygen -c {curve} -o k --force")
            for mode in ("", "--prehash", "--no-prehash --hidden"):
                with self.subTest(curve=curve, mode=mode):
                    self.sh(f"ellig sign -k k {mode} long /dev/null > s")
                    self.assertEqual(self.sh(f"ellig verify -p k.pub -s s {mode} long /dev/null", error=""), "ok\nok\n")
                    self.assertEqual(self.sh(f"ellig verify -p k.pub -s s {mode} long k", status=1), "ok\nbad\n")
            reveal = f"head -1 s | ellig decode -c {curve} --signature --to raw"
            self.sh(
                f"{reveal} | ellig verify -c {curve} -p k.hidden --hidden-key -s - --from raw --no-prehash --lines long"
            )

    def test_one_key_for_each_and_one_bad_line(self):
        self.sh("ellig keygen -c ed25519 -n 4 -o k; seq 4 > m")
        self.sh("for i in 1 2 3 4; do sed -n ${i}p k | ellig sign -k - -m ${i/3/other}; done > s")
        for keys in ("k.pub", "k.hidden --hidden-key"):
            self.assertEqual(
                self.sh(f"ellig verify -c ed25519 -p {keys} -s s --lines m", status=1), "ok\nok\nbad\nok\n"
            )
        self.refused("ellig verify -q -c ed25519 -p k.pub -s s --lines m", "", status=1)

    def test_one_bad_line_sets_the_status_wherever_it_is_in_its_batch(self):
        self.sh("ellig keygen -c gls254 -o k; seq 2100 > m; ellig sign -k k --lines m > s")
        for line in (1, 1000, 2048, 2049, 2100):
            self.sh(f"sed {line}s/^/x/ m | ellig verify -q -j 1 -p k.pub -s s --lines", status=1)

    def test_unequal_counts_are_errors(self):
        self.sh("ellig keygen -o k; seq 3 > m; ellig sign -k k --lines m > s")
        verify = "ellig verify --lines"
        self.refused(f"head -2 s > s2; {verify} -p k.pub -s s2 m", "s2: there is no signature for message 3")
        self.refused(f"tr '\\n' '\\r' < s > cr; {verify} -p k.pub -s cr m", "lone CR")
        self.refused(f"head -2 m > m2; {verify} -p k.pub -s s m2", "s: there are more signatures than the 2 messages")
        self.refused(f"cat k.pub k.pub > p; {verify} -p p -s s m", "no key for message 3")
        self.refused(f"cat p p > p4; {verify} -p p4 -s s m", "more keys than")
        self.refused("ellig verify -p k.pub -s s m", "give --lines")
        self.refused("ellig sign -k k m > one; ellig verify -p k.pub -s one m m", "no signature for message 2")
        self.sh(f"cat s | {verify} -p k.pub -s - m m", status=2, error="no signature for message 4")
        self.refused(f"{verify} -p k.pub -s /dev/null /dev/null", "no messages")
        self.refused(f"{verify} -p /dev/null -s s m", "there is nothing here")
        self.refused(f"cut -c3- s | {verify} -p k.pub -s - m", "this value has 63 bytes, not 64")
        self.assertEqual(self.sh(f"sed 2s/^/z/ s | {verify} -p k.pub -s - m --keep-going", status=2), "ok\n-\nok\n")

    def test_a_signature_in_another_mode_is_bad(self):
        self.sh("ellig keygen -c gls254 -o g; ellig keygen -o x; head -c 70000 /dev/zero > long")
        for key, signing, message in (
            ("g", "--no-prehash", "-m a"),
            ("g", "--no-prehash", "long"),
            ("x", "--prehash", "-m a"),
        ):
            self.sh(f"ellig sign -k {key} {signing} {message} | ellig verify -p {key}.pub -s - {message}", status=1)
        self.refused("ellig sign -k x --hidden -m a | ellig verify -p x.pub -s - -m a", "give --hidden")
        self.sh("ellig sign -k x -m a | ellig verify -p x.pub -s - -m b", status=1, error="")

    def test_a_key_of_mixed_order_gets_the_same_verdict_alone_or_in_a_batch(self):
        # With R = G and A = G + (0, -1), s = 1 + h is a good signature exactly when h is even.
        p, order = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
        y = 4 * pow(5, -1, p) % p
        base, key = y.to_bytes(32, "little"), (p - y + 2**255).to_bytes(32, "little")
        for message in "abcd":
            h = int.from_bytes(hashlib.sha512(base + key + message.encode()).digest(), "little") % order
            signature = (base + (1 + h).to_bytes(32, "little")).hex()
            for count in (1, 2):
                for name, line in (("p", key.hex()), ("s", signature), ("m", message)):
                    self.write(name, f"{line}\n" * count)
                verify = "ellig verify -c ed25519 -p p -s s --lines m"
                if h % 2 == 0:
                    self.assertEqual(self.sh(verify), "ok\n" * count)
                else:
                    self.refused(verify, "mixed order")

    def test_a_hidden_key_given_by_mistake_is_never_good(self):
        self.sh(
            "ellig keygen --size 32 -n 400 -o k; head -1 k | ellig sign -k - --lines k.pub > s; mv k.hidden strings"
        )
        lines = self.sh(
            "ellig verify -p strings -s s --lines k.pub --keep-going", status=2, error="give --hidden-key"
        ).split()
        self.assertNotIn("ok", lines)
        valid = self.sh("ellig encode --keep-going strings", status=2).split()
        self.assertEqual([line == "-" for line in lines], [line == "-" for line in valid])

        for line, status in ((lines.index("-") + 1, 2), (lines.index("bad") + 1, 1)):
            self.sh(f"sed -n {line}p k | ellig sign -k - -m a > s; sed -n {line}p strings > one")
            self.sh("ellig verify -p one -s s -m a", status=status)

    def test_signature_files_as_other_programs_write_them(self):
        for curve in ("ed25519", "gls254"):
            self.sh(f"ellig keygen -c {curve} -o k --force; seq 3000 > m")
            raw = [bytes.fromhex(line) for line in self.sh("ellig sign -k k --lines m").split()]
            for awkward in (b"\n", b"#", b" ", b"0", b"\r", b"\xff", b"\0"):
                number = next(i for i, signature in enumerate(raw, 1) if signature.startswith(awkward) or i == 3000)
                self.write("s", raw[number - 1])
                for wrap in ("cat", "cat - <(echo)", "base64", "base64 -w 64", "xxd -p", "base64 | sed 's/$/\\r/'"):
                    self.assertEqual(self.sh(f"< s {wrap} | ellig verify -p k.pub -s - -m {number}"), "ok\n")
            self.refused("head -c 40 s | ellig verify -p k.pub -s - -m a", "has only 40 of")
            self.sh("for i in 1 2; do ellig sign -k k --hidden -m $i --to raw | base64; done > s")
            self.assertEqual(self.sh("seq 2 | ellig verify -p k.pub -s s --hidden --lines"), "ok\nok\n")

    def test_libsignal_keeps_the_sign_of_the_key_in_s(self):
        signs: set[int] = set()
        while len(signs) < 2:
            self.sh("ellig keygen -c ed25519 -o k --force")
            signature = bytearray.fromhex(self.sh("ellig sign -k k -m a"))
            sign = bytes.fromhex(self.sh("ellig pubkey k"))[31] & 0x80
            signs.add(sign)
            signature[63] |= sign
            self.assertEqual(self.sh(f"ellig verify -p $(ellig pubkey k --to age) -s {signature.hex()} -m a"), "ok\n")


class VerifyAsCoprocess(Case):
    def converse(self, options, turns):
        """Each turn writes a key, a signature and a message, and reads the answer."""
        self.sh("rm -f keys signatures messages; mkfifo keys signatures messages")
        process = self.start(f"ellig verify -p keys -s signatures --lines messages {options}", bufsize=0)
        pipes = {name: os.open(self.folder / name, os.O_WRONLY) for name in ("messages", "signatures", "keys")}
        for *lines, answer in turns:
            for name, line in zip(("keys", "signatures", "messages"), lines, strict=True):
                if line is not None:
                    os.write(pipes[name], line.encode())
                elif name in pipes:
                    os.close(pipes.pop(name))
            self.assertEqual(process.stdout.readline().decode(), answer)
        for pipe in pipes.values():
            os.close(pipe)
        return process.wait()

    def test_with_piped_keys(self):
        self.sh("ellig keygen -c ed25519 -o a; ellig keygen -c ed25519 -o b")
        a, b = ((self.sh(f"ellig pubkey {k} --to ssh"), self.sh(f"ellig sign -k {k} -m hi")) for k in "ab")
        self.assertEqual(self.converse("", [(*a, "hi\n", "ok\n"), (*b, "hi\n", "ok\n"), (*a, "hi\n", "ok\n")]), 0)
        self.assertEqual(self.converse("", [(*a, "hi\n", "ok\n"), (b[0], a[1], "hi\n", "bad\n")]), 1)
        self.assertEqual(self.converse("", [(*a, "hi\n", "ok\n"), *[(None, a[1], "hi\n", "ok\n")] * 2]), 0)
        expired = (f'ann valid-before="20200101" {a[0]}', a[1], "hi\n", "-\n")
        self.assertEqual(self.converse("--keep-going", [expired, (*a, "hi\n", "ok\n")]), 2)
        damaged = ("00" * 31 + "\n", a[1], "hi\n", "-\n")
        self.assertEqual(self.converse("-c ed25519 --keep-going", [damaged, (*b, "hi\n", "ok\n")]), 2)
