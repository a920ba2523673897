"""hash-to-curve, and with it the ways to give a message."""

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
        self.refused("ellig hash-to-curve --dst '' -m a", "--dst is empty")
        self.refused("ellig keygen | ellig sign -k -", "standard input is wanted twice")
        self.refused("ellig keygen | ellig sign -k /dev/stdin", "standard input is wanted twice")
        self.sh("ellig hash-to-curve --lines", stdin="\ufeffa\n", error="byte-order mark counts as part of the message")

    def test_a_missing_file_is_one_failed_record(self):
        lines = self.sh("touch a; ellig hash-to-curve -H --keep-going a b a", status=2).splitlines()
        self.assertEqual([line[-3:] for line in lines], [lines[0][-3] + "\ta", "-\tb", lines[0][-3] + "\ta"])
