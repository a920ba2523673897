"""The key files that OpenSSL and OpenSSH write, in all their forms."""

import base64

from harness import Case, needs

EC_CURVES = {"p256": "prime256v1", "secp256k1": "secp256k1"}


@needs("openssl")
class OpenSSL(Case):
    def test_every_form_of_an_ec_key(self):
        self.sh("echo sesame > words")
        for curve, name in EC_CURVES.items():
            self.sh(f"openssl ecparam -name {name} -genkey -out k; openssl pkey -in k -pubout -out k.pub")
            for secret in (
                "cat k",
                "openssl pkey -in k",
                "openssl pkey -in k -outform der",
                "openssl ec -in k -outform der",
                "openssl pkcs8 -topk8 -nocrypt -in k -outform der",
                "openssl ec -in k -no_public",
                "openssl ec -in k -conv_form compressed",
                "openssl ec -in k -conv_form hybrid",
                "openssl ec -in k -aes128 -passout file:words",
                "openssl ec -in k -des3 -passout file:words | sed 's/$/\\r/'",
                "openssl pkey -in k -aes256 -passout file:words",
            ):
                self.same(f"{secret} | ellig pubkey --passphrase-file words --to pem", "cat k.pub")
            for public in (
                "openssl ec -in k -pubout -conv_form compressed",
                "openssl ec -in k -pubout -conv_form hybrid -outform der",
                "openssl req -x509 -key k -subj /CN=a",
                "openssl req -x509 -key k -subj /CN=a -outform der",
                "openssl req -x509 -key k -subj /CN=a | openssl x509 -trustout -addtrust serverAuth",
                "openssl req -new -key k -subj /CN=a | openssl x509 -req -key k -outform der",
            ):
                self.same(f"{public} | ellig encode | ellig decode -c {curve} --to pem", "cat k.pub")

    def test_it_writes_our_ec_keys_as_we_do(self):
        for curve in EC_CURVES:
            self.sh(f"ellig keygen -c {curve} -o k --force")
            self.same("openssl pkey -in k; openssl pkey -in k -pubout", "cat k k.pub")

    def test_it_reads_our_encrypted_keys(self):
        self.sh("echo sesame > words; ellig keygen -c p256 --passphrase --passphrase-file words -o k")
        self.same("openssl pkey -in k -passin file:words -pubout", "cat k.pub")
        self.assertRegex(self.sh("openssl asn1parse -in k"), r"(?s)PBKDF2.*:0F4240.*hmacWithSHA256.*aes-256-cbc")

    def test_each_encrypted_key_has_a_fresh_salt_and_iv(self):
        self.sh("for k in a b; do ellig keygen --passphrase --passphrase-file <(echo sesame) -o $k; done")
        dumps = self.sh("for k in a b; do openssl asn1parse -in $k; done | grep -o 'HEX DUMP.*'").splitlines()
        self.assertEqual(len(set(dumps)), 6)

    def test_other_curves_are_named_and_the_advice_works(self):
        self.refused("openssl ecparam -name secp384r1 -genkey | ellig pubkey", "a key of type secp384r1")
        self.refused("openssl ecparam -name brainpoolP256r1 -genkey | ellig pubkey", "brainpoolP256r1")
        self.sh("openssl ecparam -name prime256v1 -param_enc explicit -genkey -out k")
        self.refused("ellig pubkey k", "explicit curve parameters")
        self.refused("openssl pkey -in k -pubout | ellig encode", "openssl pkey -ec_param_enc named_curve")
        self.sh("openssl pkey -in k -ec_param_enc named_curve | ellig pubkey")

    def test_other_containers_are_named(self):
        self.sh("ellig keygen -c ed25519 -o k")
        self.refused("openssl req -new -key k -subj /CN=a | ellig encode", "a certificate request")
        self.refused("openssl pkcs12 -export -nocerts -inkey k -passout pass: | ellig pubkey", "PKCS#12")


@needs("ssh-keygen")
class OpenSSH(Case):
    def test_keys_with_a_passphrase(self):
        self.write("words", "sésame, and more words than the 72 bytes that plain bcrypt would take of them\n")
        for kind, cipher, rounds in (
            ("ed25519", "aes256-ctr", 16),
            ("ed25519", "aes256-gcm@openssh.com", 1),
            ("ed25519", "aes256-cbc", 2),
            ("ecdsa", "aes256-ctr", 3),
            ("ecdsa", "aes128-ctr", 1),
        ):
            with self.subTest(kind=kind, cipher=cipher):
                self.sh(f"rm -f id; ssh-keygen -q -t {kind} -Z {cipher} -a {rounds} -N \"$(cat words)\" -C '' -f id")
                self.same("ellig pubkey id --passphrase-file words --to ssh", "cut -d' ' -f1,2 id.pub")
                self.refused("ellig pubkey id --passphrase-file id.pub", "wrong passphrase")

    def test_a_wrong_tag_and_other_ciphers_are_refused(self):
        self.sh("echo sesame > words; ssh-keygen -q -t ed25519 -Z aes256-gcm@openssh.com -a 1 -N sesame -f id")
        begin, *body, end = self.read("id").decode().splitlines()
        data = base64.b64decode("".join(body))
        self.write("damaged", f"{begin}\n{base64.b64encode(data[:-1] + bytes([data[-1] ^ 1])).decode()}\n{end}\n")
        self.refused("ellig pubkey damaged --passphrase-file words", "the SSH key is damaged")
        self.sh("ssh-keygen -p -Z chacha20-poly1305@openssh.com -a 1 -P sesame -N sesame -f id")
        self.refused("ellig pubkey id --passphrase-file words", "ssh-keygen -p -Z aes256-ctr")

    def test_ecdsa_keys(self):
        # One secret in two has a leading zero byte.
        self.sh("for n in $(seq 12); do ssh-keygen -q -t ecdsa -N '' -f id$n; done")
        self.same("ellig pubkey id? id?? --to ssh", "cut -d' ' -f1,2 id?.pub id??.pub")
        self.same("ellig encode id1.pub | ellig decode -c p256 --to ssh", "cut -d' ' -f1,2 id1.pub")
        self.refused("ssh-keygen -q -t ecdsa -b 384 -N '' -f big; ellig encode big.pub", "ecdsa-sha2-nistp384")
