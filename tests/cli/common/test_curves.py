"""What is particular to secp256k1, P-256 and BN254, and GLS254's bare forms."""

import csv
import hashlib
import json
import unittest

from harness import BIG_ENDIAN_CURVES, SHARED, Case, needs

VECTORS = SHARED / "vectors" / "public"
# Bytes of a public key, a hidden key, a signature, a hidden signature and a shared secret.
SIZES = {
    "secp256k1": (33, 64, 64, 96, 32),
    "p256": (33, 64, 64, 96, 32),
    "bn254-g1": (64, 64, 128, 128, 32),
    "bn254-g2": (128, 128, 64, 64, 64),
}
K1_X = "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"
K1_Y = "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"
K1_ORDER = "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"
K1_PRIME = 2**256 - 2**32 - 977
ONE = "00" * 31 + "01"


class EveryCommand(Case):
    def test_on_each_curve(self):
        self.write("long", "x" * 100_000)
        for curve in BIG_ENDIAN_CURVES:
            with self.subTest(curve):
                self.sh(f"ellig keygen -c {curve} -o a --force; ellig keygen -c {curve} -o b --force")
                self.same(f"ellig keygen -c {curve} -n 9 | tee lines | ellig decode", "ellig pubkey lines")
                self.same(f"ellig encode a.pub | ellig decode -c {curve} --to pem", "cat a.pub")
                for form in ("hex", "base64", "raw", "der"):
                    self.same(
                        f"ellig pubkey lines --to {form} | ellig encode -c {curve} --from {form} --to raw | "
                        f"ellig decode -c {curve} --from raw",
                        "cut -f2 lines",
                    )
                self.same("ellig derive -k a b.pub", "ellig derive -k b --hidden-key a.hidden")
                for mode in ("", "--prehash", "--hidden"):
                    self.sh(f"ellig sign -k a {mode} long a > s")
                    self.assertEqual(self.sh(f"ellig verify -p a.pub -s s {mode} long b", status=1), "ok\nbad\n")
                self.sh(
                    f"ellig decode -c {curve} --signature s | ellig encode -c {curve} --signature | "
                    f"ellig verify -c {curve} -p a.hidden --hidden-key -s - --hidden long a"
                )
                outputs = "pubkey a", "encode a.pub", "sign -k a a", "sign -k a --hidden a", "derive -k a b.pub"
                self.assertEqual(tuple(len(self.sh(f"ellig {each}")) // 2 for each in outputs), SIZES[curve])
                self.sh(f"ellig hash-to-curve -c {curve} long | ellig encode -c {curve}")
                self.refused(f"ellig decode -c {curve} --bare a.hidden", "no --bare")

    def test_a_point_is_no_hidden_key(self):
        for curve in ("bn254-g1", "bn254-g2"):
            self.sh(f"ellig keygen -c {curve} -o k --force; ellig pubkey k > plain; ellig sign -k k k > s")
            self.refused("ellig derive -k k --hidden-key plain", "a plain public key, not a hidden one")
            self.refused(
                f"ellig verify -c {curve} -p plain --hidden-key -s s k", "a plain public key, not a hidden one"
            )


class Sec1(Case):
    def setUp(self):
        super().setUp()
        self.environment["ELLIG_CURVE"] = "secp256k1"
        self.write("one", f"ellig-secret:secp256k1:{ONE}\n")

    def test_each_form_of_key(self):
        for options, text in (
            ("", f"02{K1_X}"),
            ("--uncompressed", f"04{K1_X}{K1_Y}"),
            ("--x-only", K1_X),
            ("--to xy", f"{int(K1_X, 16)} {int(K1_Y, 16)}"),
        ):
            self.assertEqual(self.sh(f"ellig pubkey one {options}"), text + "\n")
            flag = "" if "xy" in options else options
            self.assertEqual(self.sh(f"ellig encode {flag} '{text}' | ellig decode {options}"), text + "\n")
            self.sh(f"ellig pubkey one {flag} --to raw | ellig derive -k one {flag} --from raw | grep -x {K1_X}")
            self.sh(f"ellig sign -k one -m a | ellig verify -p '{text}' -s - -m a")
        self.write("keys", f"{K1_X}\n03{K1_X}\n04{K1_X}{K1_Y}\n")
        self.assertEqual(self.sh("ellig sign -k one one one one | ellig verify -p keys -s - one one one"), "ok\n" * 3)
        self.same("ellig keygen --x-only | tee line | ellig encode | ellig decode --x-only", "cut -f2 line")

    def test_x_alone_is_taken_only_when_asked_for_and_gets_a_random_sign(self):
        self.refused(f"ellig encode {K1_X}", "--x-only")
        self.refused(f"ellig derive -k one {K1_X}", "--x-only")
        keys = self.sh("ellig encode --x-only | ellig decode", stdin=f"{K1_X}\n" * 100).split()
        self.assertEqual(set(keys), {f"02{K1_X}", f"03{K1_X}"})
        self.refused("ellig keygen -c ed25519 --x-only", "only on secp256k1")

    def test_bad_input_is_named(self):
        for value, cause in (
            (f"02{'00' * 31}05", "not on the curve"),
            (f"04{K1_X}{K1_X}", "not on the curve"),
            (f"05{K1_X}", "prefix"),
            (f"04{K1_X}", "prefix"),
            (f"02{'ff' * 32}", "not canonical"),
        ):
            self.refused(f"ellig encode {value}", cause)
        for secret in ("00" * 32, K1_ORDER):
            self.refused("ellig pubkey", "zero, or not below", stdin=f"ellig-secret:secp256k1:{secret}")
        self.refused(f"ellig encode -c curve25519 04{K1_X}{K1_Y}", "that is the size on secp256k1 or p256")

    @unittest.skipUnless(VECTORS.exists(), "needs the public vectors")
    def test_the_shared_secret_of_bip_324(self):
        with (VECTORS / "bip324-packet-encoding.csv").open() as file:
            rows = list(csv.DictReader(file))
        self.assertTrue(rows)
        tag = hashlib.sha256(b"bip324_ellswift_xonly_ecdh").digest()
        for row in rows:
            self.write("node.key", f"ellig-secret:secp256k1:{row['in_priv_ours']}\n")
            theirs = row["in_ellswift_theirs"]
            x = self.sh(f"ellig decode {theirs} | ellig derive -k node.key").strip()
            u, t = int(theirs[:64], 16), int(theirs[64:], 16)
            is_point = t < K1_PRIME and (u**3 + 7 - t * t) % K1_PRIME == 0  # as one vector is built to be
            warning = "also x and y of a point" if is_point else ""
            self.assertEqual(self.sh(f"ellig derive -k node.key --hidden-key {theirs}", error=warning), x + "\n")
            keys = [row["in_ellswift_ours"], row["in_ellswift_theirs"]][:: 1 if row["in_initiating"] == "1" else -1]
            secret = hashlib.sha256(tag + tag + bytes.fromhex("".join(keys) + x)).hexdigest()
            self.assertEqual(secret, row["mid_shared_secret"])


@needs("openssl")
class OpenSSL(Case):
    def test_its_keys_come_back(self):
        for name in ("prime256v1", "secp256k1"):
            self.sh(f"openssl ecparam -name {name} -genkey -out k; openssl pkey -in k -pubout -out k.pub")
            self.sh(f"ellig encode k.pub | ellig decode -c {name} --to pem | cmp - k.pub")
            for form in ("cat k", "openssl ec -in k -text", "openssl ec -in k -outform der", "openssl pkey -in k"):
                self.same(f"{form} | ellig pubkey --to pem", "cat k.pub")
            self.sh(f"openssl ecparam -name {name} -genkey -outform der | ellig pubkey")
            self.same(f"ellig keygen -c {name} -o ours --force > out; openssl pkey -in ours -pubout", "cat ours.pub")
            self.same("ellig derive -k k ours.pub --to raw", "openssl pkeyutl -derive -inkey ours -peerkey k.pub")

    def test_ecdsa_both_ways(self):
        self.sh("openssl ecparam -name prime256v1 -genkey -out k; openssl pkey -in k -pubout -out k.pub")
        self.write("file", "x" * 100_000)
        for _ in range(6):
            self.sh("openssl dgst -sha256 -sign k -out sig file; ellig verify -p k.pub -s sig file")
            self.sh("ellig sign -k k --to der file > ours; openssl dgst -sha256 -verify k.pub -signature ours file")
        for wrap in ("base64", "xxd -p", "xxd -p | tr -d '\\n'"):
            self.sh(f"cat sig | {wrap} | ellig verify -p k.pub -s - file")
        self.sh("ellig verify -p k.pub -s sig --from der file")
        self.sh("ellig encode -c p256 --signature sig | ellig decode -c p256 --signature --to der > back")
        self.sh("openssl dgst -sha256 -verify k.pub -signature back file")
        self.refused("ellig sign -k k --no-prehash file", "leave out --no-prehash")
        self.refused("ellig verify -p k.pub -s sig --no-prehash file", "leave out --no-prehash")
        self.refused("ellig sign -k k --hidden --to der file", "no format for a hidden signature")
        self.refused("ellig keygen -o x > out; ellig sign -k x --to der file", "no der format")
        for wrap in ("cat", "base64", "xxd -p | tr -d '\\n'"):
            self.refused(f"cat sig | {wrap} | ellig verify -p x.pub -s - file", "expected a signature")

    def test_other_curves_are_named(self):
        self.refused("openssl ecparam -name secp384r1 -genkey | ellig pubkey", "secp384r1")
        self.refused("openssl ecparam -name prime256v1 -param_enc explicit -genkey | ellig pubkey", "explicit")


@needs("ssh-keygen")
class OpenSSH(Case):
    def setUp(self):
        super().setUp()
        self.sh("for t in ecdsa ed25519; do ssh-keygen -q -t $t -N '' -C '' -f id_$t; done")

    def test_ecdsa_keys_come_back(self):
        self.same("ellig encode id_ecdsa.pub | ellig decode -c p256 --to ssh", "cut -d' ' -f1,2 id_ecdsa.pub")
        self.same("ellig pubkey id_ecdsa --to ssh", "cut -d' ' -f1,2 id_ecdsa.pub")

    def test_the_first_key_of_a_mixed_list_names_the_curve_with_or_without_keep_going(self):
        self.sh("cat id_ecdsa.pub id_ed25519.pub id_ecdsa.pub > list")
        for options, passed_over in (("", [False, True, False]), ("-c ed25519", [True, False, True])):
            lines = self.sh(f"ellig encode --keep-going {options} list", status=2).split()
            self.assertEqual([line == "-" for line in lines], passed_over)
        self.sh("ellig encode list", status=2, error="list:2: this key is on ed25519, but the run is on p256")
        self.same("ellig encode --keep-going id_ecdsa.pub | ellig decode -c p256", "ellig pubkey id_ecdsa")


class Bls(Case):
    def test_the_tag_and_the_hash_must_agree(self):
        self.sh("ellig keygen -c bn254-g2 -o k")
        default = "--dst BLS_SIG_BN254G1_XMD:SHA-256_SVDW_RO_NUL_ --hash sha256"
        self.same("ellig sign -k k -m a", f"ellig sign -k k -m a {default}")
        for options in ("--dst mine", "--hash keccak256"):
            self.sh(f"ellig sign -k k -m a {options} > s; ellig verify -p k.pub -s s -m a {options}")
            self.sh("ellig verify -p k.pub -s s -m a", status=1, error="")
            self.refused(f"ellig keygen | ellig sign -k - -m a {options}", "only on bn254-g1 or bn254-g2")
        self.refused("ellig hash-to-curve -c p256 --hash keccak256 -m a", "only on bn254-g1 or bn254-g2")

    def test_the_identity_is_no_key_and_no_signature(self):
        self.sh("ellig keygen -c bn254-g2 -o k")
        self.refused(f"ellig verify -c bn254-g2 -p {'00' * 128} -s {'00' * 64} -m a", "the identity")
        self.assertEqual(self.sh(f"ellig verify -p k.pub -s {'00' * 64} -m a", status=1), "bad\n")

    @unittest.skipUnless(VECTORS.exists(), "needs the public vectors")
    def test_a_drand_beacon(self):
        chain = json.loads((VECTORS / "drand-evmnet.json").read_text())
        self.write("round.bin", bytes.fromhex(chain["beacon"]["message"]))
        options = f"-c bn254-g2 --hash keccak256 -p {chain['public_key']} -s {chain['beacon']['signature']}"
        self.assertEqual(self.sh(f"ellig verify {options} round.bin"), "ok\n")


class Gls254(Case):
    def setUp(self):
        super().setUp()
        self.environment["ELLIG_CURVE"] = "gls254"
        self.sh("ellig keygen -o a; ellig keygen -o b")

    def test_the_uncompressed_form_is_read_wherever_a_key_is(self):
        self.assertEqual(len(self.sh("ellig pubkey a --uncompressed | tee long")), 129)
        self.same("ellig decode --uncompressed a.hidden", "cat long")
        self.same("ellig encode long | ellig decode", "ellig pubkey a")
        self.same("ellig derive -k b long", "ellig derive -k b a.pub")
        self.sh("ellig sign -k a -m a | ellig verify -p long -s - -m a")

    def test_raw_ecdh_prints_the_point(self):
        self.same("ellig derive --bare -k a b.pub", "ellig pubkey a --uncompressed | ellig derive --bare -k b")
        self.write("one", f"ellig-secret:gls254:01{'00' * 31}")
        self.same("ellig derive --bare -k one a.pub", "ellig pubkey a --uncompressed")
        self.refused("ellig derive --bare --hidden-key -k a b.hidden", "only on curve25519")

    def test_the_bare_map_round_trips_and_always_warns(self):
        self.assertEqual(len(self.sh("seq -f %064.0f 20 | ellig decode --bare | tee points")), 20 * 129)
        self.same("ellig encode --bare points | ellig decode --bare", "cat points")
        self.sh("ellig encode --bare points", error="whatever the points")
        self.refused(f"ellig encode --bare {'ff' * 64}", "no bare encoding", status=1)
        self.refused("ellig encode --bare a.pub", "this is a public key")
