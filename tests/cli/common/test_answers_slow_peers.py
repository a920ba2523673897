"""The same answers as Monocypher, GMP and crrl, on every kernel. ELLIG_PEERS names the program that runs them."""

import random

from harness import PEERS, Case, needs_peers


def strings(count, size, seed=0):
    generator = random.Random(seed)
    return [generator.randbytes(size).hex() for _ in range(count)]


@needs_peers
class Answers(Case):
    def ask(self, operation, questions):
        return [line.split() for line in self.sh(f"'{PEERS}' answer {operation}", "\n".join(questions)).splitlines()]

    def agree(self, command, lines, expected):
        self.assertEqual(len(lines), len(expected))
        for kernel in self.sh("ellig info --kernels").split():
            ours = self.sh(f"ellig {command} --kernel {kernel}", "\n".join(lines)).splitlines()
            self.assertTrue(ours == expected, f"{command} on {kernel}")

    def first_column(self, operation, questions):
        return [answer[0] for answer in self.ask(operation, questions)]

    def gls254_keys(self, count):
        return [line.split("\t") for line in self.sh(f"ellig keygen -c gls254 -n {count}").splitlines()]

    def test_monocypher_map(self):
        hidden = strings(100000, 32)
        self.agree("decode --bare", hidden, self.first_column("monocypher-map", hidden))

    def test_monocypher_key_pairs(self):
        hidden, secrets = zip(*self.ask("monocypher-key-pair", strings(2000, 32)), strict=True)
        publics = self.sh("ellig pubkey", "\n".join(f"ellig-secret:curve25519:{secret}" for secret in secrets))
        self.agree("decode", hidden, publics.split())

    def test_gmp_elligator1(self):
        hidden = [t + "01" for t in strings(5000, 31)]
        points = self.ask("gmp-elligator1-map", hidden)
        expected = [" ".join(str(int.from_bytes(bytes.fromhex(n), "little")) for n in point) for point in points]
        self.agree("decode -c curve1174 --bare --to xy", hidden, expected)

    def test_crrl_public_keys(self):
        secrets = [secret for _, _, secret in self.gls254_keys(10000)]
        self.agree("pubkey", secrets, self.first_column("gls254-public", (s[-64:] for s in secrets)))

    def test_crrl_hashes_and_signatures(self):
        messages = [text[: 1 + i % 150] for i, text in enumerate(strings(10000, 75))]
        as_hex = [message.encode().hex() for message in messages]
        self.agree("hash-to-curve -c gls254 --lines", messages, self.first_column("gls254-hash", as_hex))
        secret = self.gls254_keys(1)[0][2]
        self.write("key", secret)
        for flag, operation in (("--no-prehash", "gls254-sign"), ("--prehash", "gls254-sign-blake2s")):
            expected = self.first_column(operation, (f"{secret[-64:]} {message}" for message in as_hex))
            self.agree(f"sign -q -k key {flag} --lines", messages, expected)

    def test_crrl_shared_secrets(self):
        keys = self.gls254_keys(10000)
        for start in range(0, len(keys), 500):
            secret, publics = keys[start][2], [public for _, public, _ in keys[start : start + 500]]
            self.write("key", secret)
            expected = self.first_column("gls254-ecdh", (f"{secret[-64:]} {public}" for public in publics))
            self.agree("derive -q -k key", publics, expected)
