"""Keys to and from OpenSSL, OpenSSH, age and WireGuard."""

from harness import Case, needs

ALGORITHMS = {"curve25519": "X25519", "ed25519": "Ed25519"}


@needs("openssl")
class OpenSSL(Case):
    def test_its_keys_come_back(self):
        for curve, algorithm in ALGORITHMS.items():
            self.sh(f"openssl genpkey -algorithm {algorithm} -text | tee k | openssl pkey -pubout -out k.pub")
            self.same(f"cat k.pub | ellig encode | ellig decode -c {curve} --to pem", "cat k.pub")
            self.same(
                "openssl pkey -in k -outform der | ellig pubkey --to der", "openssl pkey -in k -pubout -outform der"
            )
            self.same(
                '{ echo Bag Attributes; cat k; printf %s "$(head -3 k)"; cat k; } | ellig pubkey --to pem',
                "cat k.pub{,,}",
            )

    def test_it_reads_ours(self):
        for curve in ALGORITHMS:
            self.sh(f"ellig keygen -c {curve} -o k --force")
            self.same("openssl pkey -in k -pubout", "cat k.pub")
            self.same("openssl pkey -in k; openssl pkey -pubin -in k.pub", "cat k k.pub")
        self.assertIn(
            ":2.25.302935663161481899952557201388766180724.2",
            self.sh("ellig keygen -c gls254 -o g; openssl asn1parse -in g"),
        )

    def test_secrets_and_signatures_agree(self):
        self.sh("ellig keygen -o a; ellig keygen -o b; ellig keygen -c ed25519 -o e")
        self.sh("openssl pkey -in a -outform der -out a.der")
        self.same("ellig derive -k a.der b.pub --to raw", "openssl pkeyutl -derive -inkey b -peerkey a.pub")
        self.same("cat e e.pub | ellig sign -k - a --to raw", "openssl pkeyutl -sign -rawin -inkey e -in a")

    def test_encrypted_keys(self):
        self.sh("ellig keygen -o k; echo 'open sesame ' > right; echo wrong > wrong")
        for options in ("", "-outform der", "-scrypt", "-v1 PBE-SHA1-3DES"):
            self.sh(f"openssl pkcs8 -topk8 -in k -out locked -passout file:right {options}")
            self.same("ellig pubkey locked --passphrase-file right", "ellig pubkey k")
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("windows", "open sesame \r\n".encode(encoding))
            self.sh("ellig sign -k locked -m a --passphrase-file windows")
        self.refused("ellig pubkey locked --passphrase-file wrong", "wrong passphrase")
        self.refused("ellig pubkey locked", "use --passphrase-file")
        self.refused("ellig encode locked", "this is a secret key")

    def test_other_kinds_are_named(self):
        for making, what in (
            ("genpkey -algorithm X448", "an X448 key"),
            ("genpkey -algorithm Ed448 | openssl pkey -pubout", "an Ed448 key"),
            ("ecparam -name prime256v1 -genkey", "an EC key"),
            ("ecparam -name prime256v1 -genkey -noout -outform der", "an EC key"),
            ("genrsa 1024", "an RSA key"),
            ("genrsa -traditional 1024", "an RSA key"),
            ("genrsa 1024 | openssl pkey -pubout -outform der", "an RSA key"),
            ("req -x509 -newkey ed25519 -nodes -keyout /dev/null -subj /CN=a", "a certificate"),
        ):
            self.refused(f"openssl {making} > k; ellig encode k", f"this is {what}")


@needs("ssh-keygen")
class OpenSSH(Case):
    def setUp(self):
        super().setUp()
        self.sh("ssh-keygen -q -t ed25519 -N '' -C 'Ann #1' -f id")

    def test_both_directions(self):
        self.same("ellig encode id.pub | ellig decode -c ed25519 --to ssh", "cut -d' ' -f1,2 id.pub")
        self.same(
            "ellig pubkey id --to ssh | ssh-keygen -l -f - | cut -d' ' -f2", "ssh-keygen -l -f id.pub | cut -d' ' -f2"
        )
        self.sh('ellig sign -k id -m a | ellig verify -p "$(cat id.pub)" -s - -m a')

    def test_authorized_keys(self):
        line = self.read("id.pub").decode()
        options = r'from="a,b",command="echo \" ssh-ed25519 AAAA #",no-pty'
        self.sh("ssh-keygen -q -t ecdsa -N '' -f other")
        self.write("authorized", f"# team\n{self.read('other.pub').decode()}{options} {line}\nrestrict\t{line}")
        self.sh("ellig encode --keep-going authorized -o hidden", status=2, error="authorized:2: this is an ECDSA key")
        self.same("tail -n +2 hidden | ellig decode -c ed25519", "ellig pubkey id id")

    def test_refusals(self):
        self.refused("ellig encode id", "this is a secret key; 'ellig pubkey'")
        self.refused("ellig sign -k id.pub -m a", "this is a public key")
        self.refused("cat id.pub id.pub | tr -d '\\n' | ellig encode", "two SSH keys share this line")
        self.refused("cat id.pub id.pub | tr '\\n' '\\r' | ellig encode", "lone CR")
        self.refused("ssh-keygen -e -f id.pub > rfc4716; ellig encode rfc4716", "ssh-keygen -i")
        self.refused("ssh-keygen -q -s id -I ann id.pub; ellig encode id-cert.pub", "an SSH certificate")
        self.refused("ssh-keygen -p -a 1 -N secret -f id > /dev/null; ellig pubkey id", "ssh-keygen -p")


@needs("age", "age-keygen")
class Age(Case):
    def test_both_directions(self):
        self.sh("age-keygen -o identity; echo hello > letter")
        self.same("ellig pubkey identity --to age", "age-keygen -y identity")
        self.sh("age-keygen -y identity | ellig encode | ellig decode --to age > recipient")
        self.same("age -R recipient letter | age -d -i identity", "cat letter")

    def test_refusals(self):
        self.sh("age-keygen -o identity")
        self.refused("ellig encode identity", "identity:3: expected a public key, but this is a secret key")
        self.refused("age-keygen -y identity | sed 's/.$//' | ellig encode", "the age key is damaged")
        self.refused("cat identity identity | ellig sign -k - -m a", "more here than one key")
        self.refused(f"ellig encode age1yubikey1{'q' * 59}", "an age plugin")


@needs("wg")
class WireGuard(Case):
    def test_both_directions(self):
        self.sh("umask 077; wg genkey > k")
        self.same("ellig pubkey k --to wg", "wg pubkey < k")
        self.same("wg pubkey < k | ellig encode | ellig decode --to wg", "wg pubkey < k")
        self.same(
            "ellig keygen -n 1 -o ours > /dev/null; cut -d: -f3 ours | xxd -r -p | base64 | wg pubkey",
            "ellig pubkey ours --to wg",
        )


class Secrets(Case):
    def test_a_secret_must_say_that_it_is_one(self):
        self.refused("ellig pubkey", "ellig-secret:CURVE:HEX", stdin="48" * 32)
        self.refused("ellig pubkey", "not clamped", stdin="/" * 42 + "8=")
        self.refused("ellig pubkey", "it is zero", stdin="ellig-secret:gls254:" + "00" * 32)
        self.refused(
            "ellig sign -k - -m a", "input:1: this is not a secret key", stdin="ellig-secret:curve1174:" + "ff" * 32
        )

    def test_a_secret_is_neither_taken_as_an_argument_nor_quoted(self):
        digits, wireguard = "48" * 32, "SEhI" * 10 + "SEg="
        for arguments in (
            f"pubkey ellig-secret:ed25519:{digits}",
            f"decode 'a b ellig-secret:ed25519:{digits}'",
            f"pubkey {wireguard}",
            f"sign -m a -k {digits}",
            f"sign -m a --key={wireguard}",
        ):
            self.refused(f"ellig {arguments}", "never taken as an argument")
            self.assertNotRegex(self.errors, "4848|SEhI")
