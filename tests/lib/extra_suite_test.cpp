// A suite that the library has never heard of, put together here from its parts: the SM2 curve of GB/T 32918, with
// Elligator Squared and ECDSA.
#include <openssl/ec.h>
#include <openssl/obj_mac.h>

#include "backend/portable/lanes.hpp"
#include "core/field/montgomery/element.hpp"
#include "core/map/swu.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/audit_plans.hpp"
#include "core/scheme/ecdh.hpp"
#include "core/scheme/ecdsa.hpp"
#include "core/scheme/hash_to_curve.hpp"
#include "ellig/keyfile.hpp"
#include "lib/audit/sample.hpp"
#include "lib/seal/files.hpp"
#include "suite/kernel.hpp"

namespace ellig::test {
namespace {

struct Prime {
  static constexpr Uint256 modulus = hex("fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff");
};

struct Curve {
  using L = portable::PrimeLanes;
  using F = Residue<Prime, L>;
  using Point = WeierstrassPoint<Curve>;
  struct Order {
    static constexpr Uint256 modulus = hex("fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123");
  };
  static constexpr size_t scalar_bits = 256;
  static constexpr size_t window = 4;
  static constexpr size_t batch = L::batch;
  static inline BaseCombs combs;

  static constexpr int a = -3;
  static constexpr F b = F::constant(hex("28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93"));
  static constexpr Affine<F> base{F::constant(hex("32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7")),
                                  F::constant(hex("bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0"))};

  static constexpr F A = F::constant(negated_constant<Prime>({3}));
  static constexpr F B = b;
  static constexpr F Z = F::constant(negated_constant<Prime>({9}));
  static constexpr F root = F::constant(3);

  static auto times_3b(const F& f) { return scale<3>(b * f); }
  static const Point& clear_cofactor(const Point& point) { return point; }
};

constexpr XmdName xmd_name{"SM2", Hash::sha256, "SSWU"};
using Map = Swu<Curve>;
using Codec = WeierstrassCodec<Curve, Sec1Form<Curve>>;
using Secrets = ScalarSecrets<Curve, std::endian::big>;
constexpr Operations operations =
    assemble<Secrets, WeierstrassHiding<Codec, Map>, XmdHashToCurve<Codec, ToProjective<Curve, Map>, xmd_name>,
             Ecdsa<Codec, Map>, PlainExchange<Secrets, Codec>>();
constexpr std::array kernels{Kernel{{"portable", "portable", "", true}, &operations}};
constexpr std::array audit_tests{trait_tests::any_preimage("f(t2) with two preimages", 0, 1.0 / 2, 2.0 / 3),
                                 trait_tests::fixed_parity};

constexpr Suite sm2{.name = "sm2",
                    .keys = {.standard = 33, .uncompressed = 65},
                    .hidden = {.encoded = 64},
                    .signature = SignatureScheme{.name = "ECDSA",
                                                 .size = 64,
                                                 .hidden_size = 96,
                                                 .default_prehash = Prehash::yes,
                                                 .prehash = Hash::sha256,
                                                 .needs_prehash = true},
                    .hashing = HashToCurve{},
                    .exchange = Exchange{},
                    .key_files = {.named_curve = "\x2a\x81\x1c\xcf\x55\x01\x82\x2d"},
                    .sealing = {.sign_bytes = 1},
                    .audit = {.plain_chance = 0.5, .tests = audit_tests},
                    .kernels = kernels};

Bytes openssl_public_key(ByteView secret) {
  const std::unique_ptr<EC_GROUP, decltype(&EC_GROUP_free)> group(EC_GROUP_new_by_curve_name(NID_sm2), EC_GROUP_free);
  const std::unique_ptr<BIGNUM, decltype(&BN_free)> scalar(BN_bin2bn(secret.data(), 32, nullptr), BN_free);
  const std::unique_ptr<EC_POINT, decltype(&EC_POINT_free)> point(EC_POINT_new(group.get()), EC_POINT_free);
  Bytes key(33);
  REQUIRE(EC_POINT_mul(group.get(), point.get(), scalar.get(), nullptr, nullptr, nullptr) == 1);
  REQUIRE(EC_POINT_point2oct(group.get(), point.get(), POINT_CONVERSION_COMPRESSED, key.data(), 33, nullptr) == 33);
  return key;
}

TEST_CASE("a new suite needs no change to the library") {
  static std::vector<uint64_t> comb(Comb<Curve>::words);
  Comb<Curve>::build(Curve::Point::base(), comb.data());
  Curve::combs.rows = comb.data();
  REQUIRE(suite_named("sm2") == nullptr);

  Engine engine = seeded_engine(sm2);
  const KeyPairs made = engine.keygen(40);
  CHECK(copy_of(made.keys[7]) == openssl_public_key(made.secrets[7]));
  CHECK(same(engine.decode(made.hidden), made.keys));
  const Keys few = slice(made.keys, 0, 9);
  CHECK(same(engine.decode(engine.encode(few)), few));
  CHECK(finding(audited(sm2, made.hidden), "fixed-parity").verdict == Verdict::pass);

  const KeyReader reader{.engine_for = [&](const Suite& /*suite*/) -> Engine& { return engine; }, .suites = {&sm2, 1}};
  const auto read_back = [&](const Key& key) {
    return reader.read(formats::pem, text_of(formats::pem.write(key, "")));
  };
  const Key secret = read_back(prepare_secret_key({&sm2, SecretKey(made.secrets[0])}, formats::pem, engine));
  CHECK((secret.suite == &sm2 && hex_of(secret.secret.value()) == hex_of(made.secrets[0])));
  const Bytes point = copy_of(engine.convert(few, Encoding::uncompressed)[0]);
  CHECK(read_back({.suite = &sm2, .public_key = point, .encoding = Encoding::uncompressed}).public_key == point);

  SealContext context = seeded_context();
  const Person recipient(sm2, context);
  const Person signer(sm2, context);
  const Bytes data{1, 2, 3};
  const Recipients recipients = recipients_of({Person(suite_of("gls254"), context), recipient}, context);
  const Bytes file = seal_file(recipients, data, context, Padding::none, &signer);
  CHECK(open_file(file, recipient.identities(context), context, &signer) == data);
  CHECK(!open_file(file, signer.identities(context), context));
}

}  // namespace
}  // namespace ellig::test
