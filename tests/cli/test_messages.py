"""hash-to-curve, sign, verify and derive."""

import hashlib

from harness import CURVES, Case

RFC_9380_TAG = "QUUX-V01-CS02-with-curve25519_XMD:SHA-512_ELL2_RO_"


class Messages(Case):
    def test_a_message_is_the_same_however_it_comes(self):
        for curve in CURVES:
            hash_ = f"ellig hash-to-curve -c {curve}"
            self.write("long", "x" * 200_000)
            self.same(
                f"printf 'a\\r\\n\\n# b ' | {hash_} --lines", f"{hash_} -m a; {hash_} -m ''; printf '# b ' | {hash_}"
            )
            self.same(f"{hash_} --dst tag long - < long", f"{hash_} --dst tag --lines long long")

    def test_coordinates_of_a_hash_keep_their_sign(self):
        u = 0x2B4419F1F2D48F5872DE692B0ACA72CC7B0A60915DD70BDE432E826B6ABC526D
        v = 0x1B8235F255A268F0A6FA8763E97EB3D22D149343D495DA1160EFF9703F2D07DD
        self.assertEqual(self.sh(f"ellig hash-to-curve --dst {RFC_9380_TAG} -m abc --to xy"), f"{u} {v}\n")

    def test_mistakes(self):
        self.refused(
            "ellig hash-to-curve hello",
            "hello: No such file or directory; if this is the message itself, give it with -m",
        )
        self.refused("ellig hash-to-curve -m hello world", "either -m or files")
        self.refused("ellig hash-to-curve --dst '' -m a", "must not be empty")
        self.refused("ellig keygen | ellig sign -k -", "standard input is wanted twice")
        self.refused("ellig keygen | ellig sign -k /dev/stdin", "standard input is wanted twice")
        self.sh("ellig hash-to-curve --lines", stdin="\ufeffa\n", error="byte-order mark counts as part of the message")

    def test_a_missing_file_is_one_failed_record(self):
        lines = self.sh("touch a; ellig hash-to-curve -H --keep-going a b a", status=2).splitlines()
        self.assertEqual([line[-3:] for line in lines], [lines[0][-3] + "\ta", "-\tb", lines[0][-3] + "\ta"])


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

    def test_bad_says_what_to_try(self):
        self.sh("ellig keygen -c gls254 -o g; ellig keygen -o x; head -c 70000 /dev/zero > long")
        for key, signing, message, hint in (
            ("g", "--no-prehash", "-m a", "try --no-prehash"),
            ("g", "--no-prehash", "long", "try --no-prehash"),
            ("x", "--prehash", "-m a", "try --prehash"),
        ):
            self.sh(
                f"ellig sign -k {key} {signing} {message} | ellig verify -p {key}.pub -s - {message}",
                status=1,
                error=hint,
            )
        # One hidden signature in eight is the ordinary one.
        self.sh(
            "seq 30 > m; ellig sign -k g --hidden --lines m | ellig verify -p g.pub -s - --lines m",
            status=1,
            error="try --hidden",
        )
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
        self.sh("ellig keygen -n 400 -o k; head -1 k | ellig sign -k - --lines k.pub > s")
        lines = self.sh(
            "ellig verify -p k.hidden -s s --lines k.pub --keep-going", status=2, error="give --hidden-key"
        ).split()
        self.assertNotIn("ok", lines)
        valid = self.sh("ellig encode --keep-going k.hidden", status=2).split()
        self.assertEqual([line == "-" for line in lines], [line == "-" for line in valid])

        for line, status in ((lines.index("-") + 1, 2), (lines.index("bad") + 1, 1)):
            self.sh(f"sed -n {line}p k | ellig sign -k - -m a > s; sed -n {line}p k.hidden > one.hidden")
            self.sh("ellig verify -p one.hidden -s s -m a", status=status, error="--hidden-key")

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

    def test_a_signature_of_another_program_is_hidden_only_if_it_comes_back(self):
        order = 2**252 + 27742317777372353535851937790883648493
        self.sh("ellig keygen -c ed25519 -o k; ellig sign -k k -m a | tee s | xxd -r -p > raw")
        self.same("ellig encode --signature -c ed25519 raw | ellig decode --signature -c ed25519", "cat s")
        r, s = self.read("raw")[:32], int.from_bytes(self.read("raw")[32:], "little")
        p = 2**255 - 19
        mixed = ((p - int.from_bytes(r, "little") % 2**255) | (~r[31] & 0x80) << 248).to_bytes(32, "little")
        for point, scalar in ((r, s + 2**255), (r, s + order), (mixed, s)):
            signature = (point + scalar.to_bytes(32, "little")).hex()
            self.refused(f"ellig encode --signature {signature}", "would not come back unchanged")

    def test_libsignal_keeps_the_sign_of_the_key_in_s(self):
        signs: set[int] = set()
        while len(signs) < 2:
            self.sh("ellig keygen -c ed25519 -o k --force")
            signature = bytearray.fromhex(self.sh("ellig sign -k k -m a"))
            sign = bytes.fromhex(self.sh("ellig pubkey k"))[31] & 0x80
            signs.add(sign)
            signature[63] |= sign
            self.assertEqual(self.sh(f"ellig verify -p $(ellig pubkey k --to age) -s {signature.hex()} -m a"), "ok\n")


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
        self.refused(f"ellig derive -k k {twist}", "as in RFC 7748, give --bare")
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

    def test_a_refusal_suggests_what_would_work(self):
        ed25519 = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"  # of RFC 8032
        rfc_7748 = "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493"
        self.sh("ellig keygen -o k; ellig keygen -c ed25519 -o ed; ellig sign -k ed -m a > s")
        for command, advice in (
            (f"encode {ed25519}", "give -c ed25519"),
            (f"verify -p {ed25519} -s s -m a", "give -c ed25519"),
            (f"derive -k k {ed25519}", "it is a key on ed25519, but k is not"),
        ):
            self.refused(f"ellig {command}", advice)
            self.assertNotIn("--hidden-key", self.errors)
        self.refused(f"ellig derive -k k {rfc_7748}", "give --bare")
        self.refused(f"ellig derive -k k {'ab' * 64}", "give --hidden-key")
        for command in (f"derive -k k {'00' * 32}", f"derive -k k {'ab' * 40}", "pubkey k --to ssh"):
            self.sh(f"ellig {command}", status=2)
            self.assertNotRegex(self.errors, "--bare|-c ")
