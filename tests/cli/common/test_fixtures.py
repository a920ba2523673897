"""Files that a released ellig wrote must be read for ever. Never write the fixtures again: add new ones."""

from harness import ALL_CURVES, FIXTURES, Case


class Fixtures(Case):
    def on_each_curve(self, *commands):
        for curve in ALL_CURVES:
            for command in commands:
                with self.subTest(curve=curve, command=command):
                    self.sh(f"cd '{FIXTURES / curve}' && export ELLIG_CURVE={curve} && {command}")

    def test_sealed_files_open(self):
        self.on_each_curve("ellig open -k key sealed.bin | cmp - ../message.txt")

    def test_key_files_and_hidden_keys_give_their_public_key(self):
        self.on_each_curve(
            "ellig pubkey key | cmp - public.hex",
            "ellig pubkey --to pem key | cmp - key.pub",
            "ellig encode key.pub | ellig decode | cmp - public.hex",
            "ellig decode key.hidden | cmp - public.hex",
            "ellig decode encoded.hex | cmp - public.hex",
        )

    def test_keygen_lines_give_their_public_key(self):
        self.on_each_curve(
            "ellig pubkey keygen.txt | cmp - <(cut -f 2 keygen.txt)",
            "ellig decode keygen.txt | cmp - <(cut -f 2 keygen.txt)",
        )

    def test_signatures_verify(self):
        self.on_each_curve(
            "ellig verify -p key.pub -s signature.hex ../message.txt",
            "ellig verify -p key.pub --hidden -s hidden-signature.hex ../message.txt",
            "ellig decode --signature hidden-signature.hex | ellig verify -p key.pub -s - ../message.txt",
        )
        self.sh(f"cd '{FIXTURES}/p256' && ellig verify -p key.pub -s signature.der ../message.txt")
