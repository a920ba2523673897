"""Published vectors, from the folder ../shared/vectors/public. Without it, these tests are skipped."""

import csv
import hashlib
import json

from library import SHARED, Case, ask, question


def number(text):
    """32 bytes for each coefficient, the imaginary one first."""
    return b"".join(int(part, 16).to_bytes(32, "big") for part in reversed(text.split(",")))


class Vectors(Case):
    def text(self, name):
        if not (SHARED / "vectors/public").is_dir():
            self.skipTest("../shared is not there")
        return (SHARED / "vectors/public" / name).read_text()

    def json(self, name):
        return json.loads(self.text(name))

    def rows(self, name):
        return list(csv.DictReader(self.text(name).splitlines()))

    def verdicts(self, cases):
        """Each case is a question, and whether it must verify."""
        for (asked, valid), answer in zip(cases, ask([asked for asked, _ in cases]), strict=True):
            self.assertRegex(answer, "^ok$" if valid else "^(?!ok$)[a-z_]+$", asked)

    def hash_to_curve(self, curve, name, encoding, write):
        file = self.json(name)
        points = [(each["msg"], write(number(each["P"]["x"]), number(each["P"]["y"]))) for each in file["vectors"]]
        self.expect([(question("hash", curve, m.encode(), tag=file["dst"], out=encoding), p) for m, p in points])

    def test_rfc9380(self):
        for curve, name in (("curve25519",) * 2, ("ed25519", "edwards25519"), ("secp256k1",) * 2, ("p256",) * 2):
            self.hash_to_curve(curve, f"rfc9380-{name}-ro.json", *self.layout(curve))

    def layout(self, curve):
        if curve.endswith("25519"):
            return "coordinates", lambda x, y: x[::-1] + y[::-1]
        return "uncompressed", lambda x, y: b"\x04" + x + y

    def test_gnark(self):
        for curve in ("bn254-g1", "bn254-g2"):
            self.hash_to_curve(curve, f"gnark-{curve}-ro.json", "standard", lambda x, y: x + y)

    def monocypher(self, name, count):
        fields = [line[:-1] for line in self.text(name).splitlines() if line.endswith(":") and line[0] != "#"]
        return [fields[start : start + count] for start in range(0, len(fields), count)]

    def test_monocypher(self):
        maps = self.monocypher("monocypher-elligator-map.txt", 2)
        self.expect([(question("decode_bare", "curve25519", hidden), u) for hidden, u in maps])

        # The low bit of its tweak is the sign of v, and the top two are the padding.
        cases = []
        for u, tweak, failed, hidden in self.monocypher("monocypher-elligator-inverse.txt", 4):
            (even,) = ask([question("convert", "curve25519", u, out="coordinates")])
            if even == "not_on_curve":
                self.assertNotEqual(failed, "00")
                continue
            v = int.from_bytes(bytes.fromhex(even[64:]), "little")
            point = u + (-v % (2**255 - 19) if int(tweak, 16) & 1 else v).to_bytes(32, "little").hex()
            bare = f"{hidden[:62]}{int(hidden[62:], 16) & 0x3F:02x}" if failed == "00" else "no_bare_encoding"
            cases.append((question("encode_bare", "curve25519", point, in_="coordinates"), bare))
        self.expect(cases)

    def test_bip324_decoding(self):
        rows = self.rows("bip324-ellswift-decode.csv")
        self.expect([(question("decode", "secp256k1", row["ellswift"], out="x_only"), row["x"]) for row in rows])

    def test_bip324_slots(self):
        cases = []
        for row in self.rows("bip324-xswiftec-inv.csv"):
            slots = [row[f"case{slot}_t"] or "-" for slot in range(8)]
            cases.append((question("swift_slots", "secp256k1", row["u"], row["x"]), " ".join(slots)))
            for t in set(slots) - {"-"}:
                cases.append((question("decode", "secp256k1", row["u"] + t, out="x_only"), row["x"]))
        self.expect(cases)

    def test_bip324_key_exchange(self):
        for row in self.rows("bip324-packet-encoding.csv"):
            ours, theirs = row["in_ellswift_ours"], row["in_ellswift_theirs"]
            peer, checked = ask([question(operation, "secp256k1", theirs) for operation in ("decode", "decode_peer")])
            # One string was crafted to be a point as it stands, which no encoder would ever write.
            self.assertEqual(checked, "not_hidden" if row["in_idx"] == "223" else peer)
            self.assertEqual(peer[2:], row["mid_x_theirs"])
            self.expect(
                [
                    (question("pubkey", "secp256k1", row["in_priv_ours"], out="x_only"), row["mid_x_ours"]),
                    (question("decode", "secp256k1", ours, out="x_only"), row["mid_x_ours"]),
                    (question("derive", "secp256k1", peer, secret=row["in_priv_ours"]), row["mid_x_shared"]),
                ]
            )

    def test_bip340(self):
        rows = [{name: value.lower() for name, value in row.items()} for row in self.rows("bip340.csv")]
        verdicts, cases = [], []
        for row in rows:
            secret, key, signature, message = (row[n] for n in ("secret key", "public key", "signature", "message"))
            asked = question("verify", "secp256k1", key, signature, message, in_="x_only")
            verdicts.append((asked, row["verification result"] == "true"))
            if secret:
                cases.append((question("pubkey", "secp256k1", secret, out="x_only"), key))
                cases.append((question("sign", "secp256k1", message, secret=secret, random=row["aux_rand"]), signature))
        self.verdicts(verdicts)
        self.expect(cases)

    def test_rfc6979(self):
        """ECDSA takes the leftmost 256 bits of any digest, so the other hashes serve too."""
        file = self.json("rfc6979-p256.json")
        key = "04" + file["Ux"] + file["Uy"]
        cases = [(question("pubkey", "p256", file["x"], out="uncompressed"), key)]
        options = {"in_": "uncompressed", "prehash": "yes"}
        for each in file["vectors"]:
            signature, message = each["r"] + each["s"], each["msg"].encode()
            digest = hashlib.new(each["hash"], message).digest()[:32].rjust(32, b"\0")
            cases.append((question("verify", "p256", key, signature, digest, digested="yes", **options), "ok"))
            verdict = "ok" if each["hash"] == "SHA256" else "bad_signature"
            cases.append((question("verify", "p256", key, signature, message, **options), verdict))
        self.expect(cases)

    def test_geth_pairing(self):
        cases = self.json("geth-bn254-pairing.json")
        verdicts = ["one" if int(case["Expected"], 16) else "other" for case in cases]
        asked = [question("pairing_product", "bn254-g1", case["Input"]) for case in cases]
        self.expect(list(zip(asked, verdicts, strict=True)))

    def test_drand(self):
        file = self.json("drand-evmnet.json")
        beacon = file["beacon"]
        signed = (file["public_key"], beacon["signature"], beacon["message"])
        self.expect(
            [
                (question("hash", "bn254-g1", signed[2], tag=file["dst"], hash="keccak256"), beacon["hashed_point"]),
                (question("verify", "bn254-g2", *signed, hash="keccak256"), "ok"),
                (question("verify", "bn254-g2", *signed), "bad_signature"),
            ]
        )

    def test_nist_mlkem(self):
        for title, groups in self.json("acvp-mlkem.json").items():
            name = title.lower()
            cases = [(question("pubkey", name, each["d"] + each["z"]), each["ek"]) for each in groups["keygen"]]
            cases += [(question("encapsulate", name, c["ek"], c["m"]), c["c"] + c["k"]) for c in groups["encapsulate"]]
            self.expect(cases)

    def test_xwing(self):
        for each in self.json("xwing.json"):
            self.expect(
                [
                    (question("pubkey", "xwing", each["sk"]), each["pk"]),
                    (question("encapsulate", "xwing", each["pk"], each["eseed"]), each["ct"] + each["ss"]),
                    (question("decapsulate", "xwing", each["sk"], each["ct"]), each["ss"]),
                ]
            )
