"""Any change to the header of a sealed file is noticed."""

from sealing import WithKeys


class Damage(WithKeys):
    def sealed(self):
        self.sh("ellig seal -r a.pub -r b.pub -r c.pub -o sealed data")
        return self.read("sealed")

    def test_every_byte_of_the_header_counts(self):
        good = self.sealed()
        (self.folder / "in").mkdir()
        for at in range(320):
            self.write(f"in/{at}", good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :])
        self.write("in/good", good)
        self.sh("ellig open -k b --keep-going --output-dir out in/*", status=1)
        self.assertEqual(self.sh("ls -A out"), "good\n")

    def test_stanzas_cannot_be_removed_swapped_or_borrowed(self):
        good, other = self.sealed(), self.sealed()
        start, a, b, c, body = good[:32], good[32:128], good[128:224], good[224:320], good[320:]
        self.write("whole", start + a + b + c + body)
        self.sh("ellig open -k b whole")
        for stanzas in (b + c, a + b, a + c, b + a + c, c + b + a, other[32:128] + b + c, a + other[128:224] + c):
            self.write("changed", start + stanzas + body)
            self.does_not_open("-k b changed", "damaged")
