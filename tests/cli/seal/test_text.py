"""Sealed files written as base64."""

import base64

from sealing import WithKeys, WithSigningKeys, some_data


class Text(WithKeys):
    def test_lines_have_76_characters_and_are_plain_base64(self):
        for size in (0, 3, 64, 600_000):
            self.write("data", some_data(size))
            text = self.sh("ellig seal -r a.pub --to base64 --no-pad -j 2 data")
            self.assertEqual(text.encode(), base64.encodebytes(base64.b64decode(text)))
            self.sh("base64 -d | ellig open -k a | cmp - data", stdin=text)
            self.sh("dd bs=997 status=none | ellig open -k a | cmp - data", stdin=text)

    def test_it_survives_mail_and_editors(self):
        for size in (4, 200_000):
            self.write("data", some_data(size))
            text = self.sh("ellig seal -r a.pub -r b.pub --to base64 data")
            digits = text.replace("\n", "")
            for changed in (
                digits,
                digits.rstrip("="),
                text.replace("\n", "\r\n"),
                "\n\n" + text.replace("\n", " \n\t") + "\n",
                "\ufeff" + text,
                text.encode("utf-16"),
                "\n".join(digits[at : at + 61] for at in range(0, len(digits), 61)),
            ):
                self.sh("ellig open -k b | cmp - data", stdin=changed)

    def test_damage_is_named(self):
        self.write("data", some_data(200_000))
        text = self.sh("ellig seal -r a.pub --to base64 data")
        for changed in (text[:150_000] + "*" + text[150_000:], text[:500] + "*" + text[500:], text + "--\nAnn\n"):
            self.write("sealed", changed)
            self.does_not_open("-k a sealed", "base64")
        for changed in ("Dear Ann,\n" + text, text.replace("\n", "\n> ", 1)[76:]):
            self.write("sealed", changed)
            self.does_not_open("-k a sealed", "remove any other text")

    def test_padding_in_the_middle_is_damage_wherever_a_read_ends(self):
        self.sh("head -c 200000 /dev/zero | ellig seal -r a.pub -o whole")
        whole = self.read("whole")
        for cut in (1000, 49208, 49211, 49214):  # the first read ends after 65,617 digits
            self.write("sealed", base64.b64encode(whole[:cut]) + base64.b64encode(whole[cut:]))
            self.does_not_open("-k a sealed", "base64")

    def test_it_may_go_to_a_terminal(self):
        self.assertRegex(self.on_terminal("ellig seal -r a.pub --to base64 data").finish(), r"^\S{76}\r\n")


class OtherText(WithSigningKeys):
    def test_its_line_is_named(self):
        for length in (3, 56, 200_000):
            text = self.sh(f"head -c {length} /dev/zero | ellig seal -r a.pub --no-pad --to base64")
            after = text.count("\n") + 1
            for mail, line in (
                ("Dear Ann,\n\n" + text, 1),
                ("Grüße\r\n" + text, 1),
                (text + "-- \nAnn\n", after),
            ):
                self.sh("ellig open -k a -o out", mail, 1, f"standard input:{line}: ")
                self.assertIn("other text", self.errors)
            for words in ("Hi Ann\n" + text, text + "Best\n"):  # which are made of digits
                self.sh("ellig open -k a -o out", words, 1, "does not open")
            self.sh("ellig open -k b", text, 1, "sealed to another key")
