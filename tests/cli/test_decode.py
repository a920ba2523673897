"""decode: the sizes of hidden keys, and strings inside larger records."""

import random

from harness import Case


class Decode(Case):
    def test_text_may_mix_sizes_of_hidden_key(self):
        self.sh("ellig keygen -n 9 -o k; ellig encode k.pub --to base64 > long")
        self.same("paste -d '\\n' k.hidden long | ellig decode", "paste -d '\\n' k.pub k.pub")
        self.refused(
            "ellig decode --size 32 long", "long:1: expected a hidden key, but this value has 64 bytes, not 32"
        )

    def test_raw_hidden_keys_need_a_size_except_on_gls254(self):
        self.refused("ellig decode --from raw", "need --size", stdin=bytes(64))
        self.assertEqual(self.sh("ellig decode --from raw --size 32", stdin=bytes(64)), ("0" * 64 + "\n") * 2)
        self.same("head -c 64 /dev/zero | ellig decode --from raw -c gls254", f"ellig decode -c gls254 {'0' * 128}")

    def test_decode_picks_strings_out_of_captures(self):
        values = [random.Random(i).randbytes(32) for i in range(3)]
        expected = self.sh("ellig decode", stdin="\n".join(value.hex() for value in values))
        for number, value in enumerate(values):
            self.write(f"capture{number}", b"magic" + value + b"end")
        decode = "ellig decode --from raw --size 32 --offset 5"
        self.assertEqual(self.sh(f"{decode} capture*"), expected)
        self.assertEqual(self.sh(f"cat capture* | {decode} --stride 40"), expected)
        self.assertEqual(self.sh(f"{decode} --keep-going /dev/null capture*", status=2), "-\n" + expected)
