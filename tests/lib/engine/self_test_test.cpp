// A copy of a suite gets a kernel with one fault, and must then give no result.
#include "ellig/self_test.hpp"

#include <deque>
#include <functional>
#include <thread>

#include "ellig/timing_mode.hpp"
#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif defined(__aarch64__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace ellig::test {
namespace {

enum class Harm : uint8_t { flips_a_bit, flips_one_in_each, accepts_all };

// Stands in for a kernel's function, and then harms the column that is its argument number `column`.
template <size_t column, Harm harm, class... Arguments>
void spoil(void (*&function)(Arguments...)) {
  static void (*honest)(Arguments...) = nullptr;
  honest = function;
  function = [](Arguments... arguments) {
    honest(arguments...);
    const ColumnOut results = std::get<column>(std::tie(arguments...));
    for (size_t i = harm == Harm::flips_a_bit ? results.count - 1 : 0; i < results.count; ++i) {
      uint8_t& byte = results[i][std::min<size_t>(5, results.size - 1)];
      byte = harm == Harm::accepts_all ? 0 : byte ^ 1U;
    }
  };
}

template <size_t column, class Function>
void flip(Function& function) {
  spoil<column, Harm::flips_a_bit>(function);
}

template <size_t column, class Function>
void accept_all(Function& function) {
  spoil<column, Harm::accepts_all>(function);
}

// Good inputs, from an honest engine.
struct Inputs {
  Inputs(Engine engine, size_t count)
      : made(engine.keygen(count)), secret(made.secrets[0]), messages(std::vector<Bytes>(count)) {
    if (engine.suite().signature) signatures = engine.sign(secret, messages.all(), {Prehash::yes});
    if (engine.suite().signature) hidden_signatures = engine.hide(signatures);
    if (engine.suite().kem) ciphertexts = engine.encapsulate_plain(made.keys).ciphertexts;
    if (engine.suite().kem) hidden_ciphertexts = engine.hide(ciphertexts);
    if (engine.suite().bare_map) points = engine.decode_bare(made.hidden);
  }

  KeyPairs made;
  SecretKey secret;
  MessageList messages;
  Signatures signatures;
  HiddenSignatures hidden_signatures;
  Points points;
  Ciphertexts ciphertexts;
  HiddenCiphertexts hidden_ciphertexts;
};

struct Fault {
  std::string_view suite, operation;
  void (*plant)(Operations&);
  void (*use)(Engine&, const Inputs&);
};

using In = const Inputs&;
using O = Operations&;
// NOLINTBEGIN(bugprone-unchecked-optional-access): each suite has the part that is spoilt
const std::vector<Fault> faults{
    {"p256", "pubkey", [](O o) { flip<2>(o.pubkey); }, [](Engine& e, In in) { e.pubkey(in.made.secrets); }},
    {"p256", "pubkey", [](O o) { flip<1>(o.check_secrets); }, [](Engine& e, In in) { e.pubkey(in.made.secrets); }},
    {"ed25519", "key check", [](O o) { accept_all<2>(o.check_keys); }, [](Engine& e, In in) { e.check(in.made.keys); }},
    {"secp256k1", "key conversion", [](O o) { flip<1>(o.convert); },
     [](Engine& e, In in) { e.convert(in.made.keys, Encoding::x_only); }},
    {"gls254", "decode", [](O o) { flip<2>(o.decode); }, [](Engine& e, In in) { e.decode(in.made.hidden); }},
    {"secp256k1", "hidden key check", [](O o) { accept_all<1>(o.refuse_points); },
     [](Engine& e, In in) { e.decode_peers(in.made.hidden); }},
    {"curve1174", "encode", [](O o) { flip<2>(o.encode); }, [](Engine& e, In in) { e.encode(in.made.keys); }},
    {"gls254", "keygen", [](O o) { flip<1>(o.keygen); }, [](Engine& e, In in) { e.keygen(in.made.keys.count()); }},
    {"curve25519", "keygen of short strings", [](O o) { flip<3>(o.keygen); },
     [](Engine& e, In in) { e.keygen(in.made.keys.count()); }},
    {"gls254", "audit", [](O o) { flip<2>(o.inspect); }, [](Engine& e, In in) { e.inspect(in.made.hidden); }},
    {"curve25519", "audit of plain keys", [](O o) { accept_all<1>(o.check_plain); },
     [](Engine& e, In in) { e.check_plain(in.made.keys.bytes()); }},
    {"ed25519", "conversion of public keys", [](O o) { flip<1>(o.conversion->keys); },
     [](Engine& e, In in) { e.exchange_keys(in.made.keys); }},
    {"curve25519", "bare decode", [](O o) { flip<1>(o.bare_map->decode); },
     [](Engine& e, In in) { e.decode_bare(in.made.hidden); }},
    {"curve25519", "bare encode", [](O o) { flip<2>(o.bare_map->encode); },
     [](Engine& e, In in) { e.encode_bare(in.points); }},
    {"bn254-g1", "hash-to-curve", [](O o) { flip<3>(o.hashing->hash_to_curve); },
     [](Engine& e, In in) { e.hash_to_curve(in.messages.all()); }},
    {"p256", "sign", [](O o) { flip<4>(o.signature->sign); },
     [](Engine& e, In in) { e.sign(in.secret, in.messages.all(), {Prehash::yes}); }},
    {"ed25519", "verify", [](O o) { accept_all<5>(o.signature->verify); },
     [](Engine& e, In in) { e.verify(in.made.keys, in.signatures, in.messages.all(), {Prehash::yes}); }},
    {"secp256k1", "verify together",
     [](O o) {
       o.signature->together->verify = [](Context&, ColumnIn, const Signing&, Part, ColumnIn) { return true; };
     },
     [](Engine& e, In in) {
       const size_t count = 1024;
       const MessageList messages{std::vector<Bytes>(count)};
       e.verify(slice(in.made.keys, 0, 1), repeated<Signatures>(in.signatures[0], count), messages.all(),
                {Prehash::yes});
     }},
    {"gls254", "decode of signatures", [](O o) { flip<1>(o.signature->reveal); },
     [](Engine& e, In in) { e.reveal(in.hidden_signatures); }},
    {"p256", "encode of signatures", [](O o) { flip<2>(o.signature->hide); },
     [](Engine& e, In in) { e.hide(in.signatures); }},
    {"secp256k1", "derive", [](O o) { flip<3>(o.exchange->derive); },
     [](Engine& e, In in) { e.derive(in.secret, in.made.keys); }},
    {"gls254", "derive in pairs", [](O o) { flip<3>(o.exchange->derive); },
     [](Engine& e, In in) { e.derive(in.made.secrets, in.made.keys); }},
    {"curve25519", "bare derive", [](O o) { flip<3>(o.exchange->derive_bare); },
     [](Engine& e, In in) { e.derive_bare(in.secret, in.made.keys); }},
    {"gls254", "bare derive in pairs", [](O o) { flip<3>(o.exchange->derive_bare); },
     [](Engine& e, In in) { e.derive_bare(in.made.secrets, in.made.keys); }},
    {"mlkem768", "keygen", [](O o) { flip<3>(o.keygen); }, [](Engine& e, In in) { e.keygen(in.made.keys.count()); }},
    {"mlkem768", "key check", [](O o) { accept_all<2>(o.check_keys); },
     [](Engine& e, In in) { e.check(in.made.keys); }},
    {"xwing", "recipient check", [](O o) { accept_all<1>(o.kem->refuse_zeros); },
     [](Engine& e, In in) { e.check_recipients(in.made.keys); }},
    {"mlkem1024", "ciphertext check", [](O o) { accept_all<1>(o.kem->refuse_keys); },
     [](Engine& e, In in) { e.decapsulate(in.secret, in.ciphertexts); }},
    {"mlkem1024", "encapsulate", [](O o) { flip<3>(o.kem->encapsulate); },
     [](Engine& e, In in) { e.encapsulate(in.made.keys); }},
    {"mlkem768", "plain encapsulate", [](O o) { flip<3>(o.kem->encapsulate); },
     [](Engine& e, In in) { e.encapsulate_plain(in.made.keys); }},
    {"xwing", "decapsulate", [](O o) { flip<3>(o.kem->decapsulate); },
     [](Engine& e, In in) { e.decapsulate(in.secret, in.ciphertexts); }},
    {"mlkem768", "decapsulate in pairs", [](O o) { flip<2>(o.kem->expand); },
     [](Engine& e, In in) { e.decapsulate(in.made.secrets, in.ciphertexts); }},
    {"mlkem768", "key expansion", [](O o) { flip<2>(o.kem->expand); }, [](Engine& e, In in) { e.expand(in.secret); }},
    {"mlkem768", "encode of ciphertexts", [](O o) { flip<2>(o.kem->hide); },
     [](Engine& e, In in) { e.hide(in.ciphertexts); }},
    {"xwing", "decode of ciphertexts", [](O o) { flip<2>(o.kem->reveal); },
     [](Engine& e, In in) { e.reveal(in.hidden_ciphertexts); }},
    {"xwing", "making of capsules", [](O o) { flip<2>(o.kem->capsules->make); },
     [](Engine& e, In in) { e.make_capsules(in.made.keys); }},
    {"xwing", "opening of capsules", [](O o) { flip<3>(o.kem->capsules->open); },
     [](Engine& e, In in) { e.open_capsules(in.secret, Capsules(1568, in.made.keys.count())); }},
};
// NOLINTEND(bugprone-unchecked-optional-access)

// Its first kernel is a faulty copy of the portable one, and is taken for every call.
struct FaultySuite {
  FaultySuite(const Fault& fault, bool spares_portable) : suite(suite_of(fault.suite)) {
    static std::deque<Operations> tables;  // a verdict is remembered by its table's address
    const Kernel& portable = suite.kernels.back();
    fault.plant(tables.emplace_back(*portable.operations));
    const Kernel faulty{{"faulty", "portable", "", true}, &tables.back()};
    kernels = {faulty, spares_portable ? portable : faulty};
    suite.kernels = kernels;
  }

  Suite suite;
  std::array<Kernel, 2> kernels;
};

std::string complaint_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const SystemError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("a fault in any operation stops its first use, and the self-test names it") {
  for (const Fault& fault : faults) {
    CAPTURE(fault.suite, fault.operation);
    const FaultySuite faulty(fault, true);
    for (const size_t count : {1U, 5U}) {
      const Inputs inputs(seeded_engine(suite_of(fault.suite)), count);
      Engine honest = seeded_engine(suite_of(fault.suite));
      CHECK(complaint_of([&] { fault.use(honest, inputs); }).empty());
      Engine engine = seeded_engine(faulty.suite);
      for (int attempt = 0; attempt < 2; ++attempt)
        CHECK(complaint_of([&] { fault.use(engine, inputs); }).find("try --kernel portable") != std::string::npos);
    }
    Suite alone = faulty.suite;
    alone.kernels = alone.kernels.first(1);
    CHECK(std::ranges::count(self_test(alone).at(0).wrong_operations, fault.operation) == 1);
  }
}

TEST_CASE("the portable kernel is not advised if it is wrong too") {
  const FaultySuite faulty(faults[0], false);
  const Inputs inputs(seeded_engine(suite_of(faults[0].suite)), 1);
  const std::string complaint = complaint_of([&] { seeded_engine(faulty.suite).pubkey(inputs.made.secrets); });
  CHECK(complaint.find("wrong results") != std::string::npos);
  CHECK(complaint.find("portable") == std::string::npos);
}

// Its results would agree with each other, and seal files to nobody.
TEST_CASE("keygen is stopped by a fault that its check shares with it") {
  const auto alter_keys = [](O o) {
    spoil<2, Harm::flips_one_in_each>(o.keygen);
    spoil<2, Harm::flips_one_in_each>(o.pubkey);
    spoil<2, Harm::flips_one_in_each>(o.decode);
  };
  const FaultySuite faulty({"gls254", "", alter_keys, nullptr}, true);
  CHECK(!complaint_of([&] { seeded_engine(faulty.suite).keygen(1); }).empty());
}

TEST_CASE("the self-test passes on every kernel, and demands answers for every suite", "[ports]") {
  for (const Suite& suite : all_suites()) {
    const std::vector<KernelReport> reports = self_test(suite);
    CHECK(reports.back().kernel == "portable");
    for (const KernelReport& report : reports) CHECK(report.wrong_operations.empty());
  }
  Suite unknown = all_suites()[0];
  unknown.name = "unknown";
  CHECK_THROWS_AS(self_test(unknown), std::logic_error);
}

#if defined(__x86_64__) || defined(__aarch64__)
TEST_CASE("a new thread has the modes for data-independent timing", "[ports]") {
  const DataIndependentTiming timing_mode;
  bool has_them = false;
  std::thread([&] {
#if defined(__x86_64__)
    has_them = _mm_getcsr() == 0x1fbf;
#else
    uint64_t dit = 1;
    if ((getauxval(AT_HWCAP) & HWCAP_DIT) != 0) asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit));
    has_them = dit != 0;
#endif
  }).join();
  CHECK(has_them);
}
#endif

}  // namespace ellig::test
