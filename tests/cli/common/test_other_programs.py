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
        self.refused("ellig decode --signature -c gls254 a.der", "this is a secret key")  # though it has 48 bytes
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
        lines = self.sh("ellig pubkey --keep-going locked k", status=2, error="locked:1: ").split()
        self.assertEqual(lines, ["-", self.sh("ellig pubkey k").strip()])
        self.refused("ellig encode locked", "this is a secret key")

    def test_other_kinds_are_named(self):
        for making, what in (
            ("genpkey -algorithm X448", "a key of type X448"),
            ("genpkey -algorithm Ed448 | openssl pkey -pubout", "a key of type ED448"),
            ("genrsa 1024", "an RSA key"),
            ("genrsa -traditional 1024", "an RSA key"),
            ("genrsa 1024 | openssl pkey -pubout -outform der", "an RSA key"),
            ("req -new -newkey ed25519 -nodes -keyout /dev/null -subj /CN=a", "a certificate request"),
        ):
            self.refused(f"openssl {making} > k; ellig encode k", f"this is {what}")

    def test_its_dumps_are_not_taken_for_keys(self):
        self.sh("openssl req -x509 -newkey ed25519 -nodes -keyout k -subj /CN=a -out cert")
        for dump in ("pkey -in k -text_pub -pubout", "x509 -in cert -text -fingerprint -sha256"):
            self.same(f"openssl {dump} | ellig encode | ellig decode -c ed25519", "ellig pubkey k")
        self.same("{ ellig pubkey k --to pem; echo '    12:34'; } | ellig encode | wc -l", "echo 1")

    def test_the_dump_of_a_certificate_with_long_names_and_urls_is_ignored(self):
        url = "http://ca.example.org/ExampleECCDomainValidationSecureServerCA2.crt"
        name = "a-release-of-the-ingress-nginx-controller-admission.default.svc"
        self.sh(
            f"openssl req -x509 -newkey ed25519 -nodes -keyout k -subj /CN={'9e' * 16} -out cert "
            f"-addext 'authorityInfoAccess=caIssuers;URI:{url}' -addext subjectAltName=DNS:{name}"
        )
        self.same("openssl x509 -in cert -text | ellig convert --to hex", "ellig pubkey k")
        self.same(
            "openssl pkcs12 -export -inkey k -in cert -passout pass: | "
            "openssl pkcs12 -passin pass: -noenc | ellig pubkey",
            "ellig pubkey k",
        )

    def test_a_secret_key_with_its_certificates(self):
        self.sh("for k in a b; do openssl req -x509 -newkey ed25519 -nodes -keyout $k -subj /CN=a -out $k.crt; done")
        self.sh("openssl req -x509 -newkey rsa:1024 -nodes -keyout /dev/null -subj /CN=ca -out ca.crt")
        self.sh("ellig sign -k a -m a > a.sig; ellig pubkey a --to pem > a.pub; ellig pubkey b --to pem > b.pub")
        for parts in (
            "a a.crt",
            "a.crt a",
            "a.crt ca.crt a",
            "a.crt a ca.crt",
            "a a.crt b.crt",
            "a.crt <(echo key:) a",
        ):
            with self.subTest(parts):
                self.same(f"cat {parts} > both; ellig sign -k both -m a", "cat a.sig")
                self.same("ellig pubkey both", "ellig pubkey a")
                self.same("ellig encode both | ellig decode -c ed25519", "ellig pubkey a")
                self.sh("ellig verify -p both -s a.sig -m a")
        for parts in ("a a.crt b b.crt", "a.crt a b.crt b", "a.pub a b.pub b", "a b b.pub"):
            self.same(f"cat {parts} | ellig pubkey", "ellig pubkey a b")
        for parts in ("a b.crt", "b.crt a", "a b.pub", "b.pub a"):
            self.refused(f"cat {parts} | ellig sign -k - -m a", "does not match")
            self.refused(f"cat {parts} | ellig pubkey", "does not match")
        self.refused("ellig pubkey a.crt", "this is a public key")
        self.refused("cat a a.pub | ellig encode", "this is a secret key")

        self.same("cat a.crt b.crt | tee chain | ellig encode | ellig decode -c ed25519", "ellig pubkey a b")
        self.sh("ellig verify -p chain -s a.sig -m a; cat a.crt ca.crt | ellig verify -p - -s a.sig -m a")
        self.sh("openssl x509 -in a.crt -outform der | ellig verify -p - -s a.sig -m a")
        self.sh("cat b.crt a.crt | ellig verify -p - -s a.sig -m a", status=1)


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
        self.sh("ssh-keygen -q -t rsa -b 1024 -N '' -f other")
        self.write("authorized", f"# team\n{self.read('other.pub').decode()}{options} {line}\nrestrict\t{line}")
        self.sh("ellig encode --keep-going authorized -o hidden", status=2, error="authorized:2: this is an RSA key")
        self.refused("ellig encode authorized", "authorized:2: this is an RSA key")
        self.same("tail -n +2 hidden | ellig decode -c ed25519", "ellig pubkey id id")

    def test_fields_before_the_key(self):
        for fields in (
            'ann@example.org namespaces="git,file"',
            "@cert-authority *.example.org",
            "|1|YWJj|ZGVm",
            "age1.lan",
        ):
            self.same(f"echo '{fields}' $(cat id.pub) | ellig encode | ellig decode -c ed25519", "ellig pubkey id")
        self.refused("echo @revoked host $(cat id.pub) | ellig encode", "revoked")

    def test_the_first_column_wins(self):
        self.sh("ellig keygen -c ed25519 -n 1 -o k")
        self.same("paste k.pub id.pub | ellig encode -c ed25519 | ellig decode -c ed25519", "cat k.pub")

    @needs("age")
    def test_its_key_as_an_age_recipient(self):
        p = 2**255 - 19
        y = int.from_bytes(bytes.fromhex(self.sh("ellig pubkey id")), "little") % 2**255
        u = ((1 + y) * pow(1 - y, -1, p) % p).to_bytes(32, "little").hex()
        self.same("ellig pubkey id --to age | tee recipient | ellig encode | ellig decode", f"echo {u}")
        self.sh("age -R recipient /dev/null > sealed")

    def test_refusals(self):
        self.refused("ellig encode id", "this is a secret key; 'ellig pubkey'")
        self.refused("ellig sign -k id.pub -m a", "this is a public key")
        self.refused("cat id.pub id.pub | tr -d '\\n' | ellig encode", "two SSH keys share this line")
        self.refused("cat id.pub id.pub | tr '\\n' '\\r' | ellig encode", "lone CR")
        self.refused("ssh-keygen -e -f id.pub > rfc4716; ellig encode rfc4716", "ssh-keygen -i")
        self.refused("ssh-keygen -q -s id -I ann id.pub; ellig encode id-cert.pub", "an SSH certificate")
        self.refused("ssh-keygen -Y sign -f id -n file < id.pub | ellig verify -p id.pub -s - -m a", "an SSH signature")

    def test_a_key_with_a_passphrase(self):
        self.sh("ssh-keygen -p -a 1 -N secret -f id")
        self.same("ellig pubkey id --to ssh --passphrase-file <(echo secret)", "cut -d' ' -f1,2 id.pub")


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
        for armour in ("", "-a"):
            self.refused(f"age {armour} -e -i identity /dev/null | ellig open -k identity", "'age -d'", status=1)
        self.refused(f"ellig encode age1yubikey1{'q' * 59}", "an age plugin")


@needs("wg")
class WireGuard(Case):
    def test_both_directions(self):
        self.sh("umask 077; wg genkey > k")
        self.same("ellig pubkey k --to wg", "wg pubkey < k")
        self.same("wg pubkey < k | ellig encode --public | ellig decode --to wg", "wg pubkey < k")
        self.same(
            "ellig keygen -n 1 -o ours > /dev/null; cut -d: -f3 ours | xxd -r -p | base64 | wg pubkey",
            "ellig pubkey ours --to wg",
        )

    def test_an_unclamped_secret_needs_from(self):
        self.write("k", "/" * 42 + "8=\n")
        self.same("ellig pubkey --from wg --to wg k", "wg pubkey < k")
        self.refused("ellig pubkey k", "--from wg")


class Foreign(Case):
    def test_what_is_not_read_is_named(self):
        self.sh("ellig keygen -o k")
        for text, name in (
            ('{"kty": "OKP", "crv": "Ed25519"}', "JWK"),
            ('{\n  "kty": "OKP"\n}', "JWK"),
            ("untrusted comment: minisign public key\nRW" + "Q" * 54, "minisign"),
            ("-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nmDME\n-----END PGP PUBLIC KEY BLOCK-----", "GPG"),
            ("age-encryption.org/v1\n-> X25519 abc\n", "encrypted with age"),
        ):
            for command in ("encode", "sign -m a -k -", "verify -p k.pub -m a -s -"):
                self.refused(f"ellig {command}", name, stdin=text)


class Secrets(Case):
    def test_a_secret_must_say_that_it_is_one(self):
        self.refused("ellig pubkey", "ellig-secret:CURVE:HEX", stdin="48" * 32)
        self.refused("ellig pubkey", "clamped", stdin="/" * 42 + "8=")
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
