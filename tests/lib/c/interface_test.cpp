// The promises of ellig.h. test_python.py compares its results with the program's.
#include "fuzz/interface.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "c/context.hpp"
#include "suite/kernel.hpp"
#include "support/catch.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace ellig::test {
namespace {

using Buffer = std::vector<uint8_t>;

std::vector<std::string> every_suite() {
  std::vector<std::string> names;
  while (const char* name = ellig_suite_name(names.size())) names.emplace_back(name);
  return names;
}

// A context with a batch of key pairs.
struct Party {
  explicit Party(const std::string& suite, size_t its_count = 1, const char* kernel = nullptr)
      : owner(ellig_create_with_kernel(suite.c_str(), kernel), ellig_destroy), count(its_count) {}

  [[nodiscard]] Buffer room(int record) const { return Buffer(count * ellig_size(e, record)); }

  int keygen() {
    return ellig_keygen(e, secrets.data(), secrets.size(), keys.data(), keys.size(), hidden.data(), hidden.size());
  }

  std::unique_ptr<ellig_context, decltype(&ellig_destroy)> owner;
  ellig_context* e = owner.get();
  size_t count;
  Buffer secrets = room(ELLIG_SECRET_KEY), keys = room(ELLIG_PUBLIC_KEY), hidden = room(ELLIG_SHORT_HIDDEN_KEY);
};

// The rest return whether every call succeeded and the results agree. They assert nothing, so any thread may run them.

bool keys_round_trip(Party& p) {
  Buffer again = p.room(ELLIG_PUBLIC_KEY), decoded = again, long_form = p.room(ELLIG_HIDDEN_KEY);
  return ellig_pubkey(p.e, again.data(), again.size(), p.secrets.data(), p.secrets.size(), nullptr) == 0 &&
         ellig_encode(p.e, long_form.data(), long_form.size(), again.data(), again.size(), nullptr) == 0 &&
         ellig_decode(p.e, decoded.data(), decoded.size(), long_form.data(), long_form.size(), nullptr) == 0 &&
         decoded == p.keys;
}

bool ciphertexts_round_trip(Party& p) {
  Buffer sent = p.room(ELLIG_HIDDEN_CIPHERTEXT), ours = p.room(ELLIG_SHARED_SECRET), theirs = ours;
  return ellig_encapsulate(p.e, sent.data(), sent.size(), ours.data(), ours.size(), p.keys.data(), p.keys.size(),
                           nullptr) == 0 &&
         ellig_decapsulate(p.e, theirs.data(), theirs.size(), p.secrets.data(), p.secrets.size(), sent.data(),
                           sent.size(), nullptr) == 0 &&
         ours == theirs;
}

bool curve_operations_work(Party& p) {
  Buffer shared = p.room(ELLIG_SHARED_SECRET), points = p.keys, made = p.room(ELLIG_HIDDEN_SIGNATURE);
  const Buffer& text = p.secrets;
  const size_t one = text.size() / p.count;
  const std::vector<size_t> lengths(p.count, one);
  return ellig_derive(p.e, shared.data(), shared.size(), p.secrets.data(), p.secrets.size(), p.keys.data(),
                      p.keys.size(), nullptr) == 0 &&
         ellig_hash_to_curve(p.e, points.data(), points.size(), text.data(), text.size(), lengths.data(), p.count,
                             nullptr, 0) == 0 &&
         ellig_sign(p.e, made.data(), made.size(), p.secrets.data(), one, text.data(), text.size(), lengths.data(),
                    p.count, ELLIG_HIDDEN) == 0 &&
         ellig_verify(p.e, p.keys.data(), p.keys.size() / p.count, made.data(), made.size(), text.data(), text.size(),
                      lengths.data(), p.count, ELLIG_HIDDEN, nullptr) == 0;
}

bool bare_map_round_trips(Party& p) {
  const Buffer strings = p.room(ELLIG_BARE_ENCODING);
  Buffer points = p.room(ELLIG_BARE_POINT), again = strings;
  std::ranges::fill(again, 7);
  return ellig_decode_bare(p.e, points.data(), points.size(), again.data(), again.size(), nullptr) == 0 &&
         ellig_encode_bare(p.e, again.data(), again.size(), points.data(), points.size(), nullptr) == 0 &&
         again != strings;
}

bool everything_works(Party p) {
  if (p.keygen() != 0 || !keys_round_trip(p)) return false;
  if (ellig_size(p.e, ELLIG_BARE_POINT) > 0 && !bare_map_round_trips(p)) return false;
  return ellig_size(p.e, ELLIG_CIPHERTEXT) > 0 ? ciphertexts_round_trip(p) : curve_operations_work(p);
}

void run_on_small_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{256} << 10U);
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::function<void()>*>(argument))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

// The secret keys that a child makes with its copy of the context.
Buffer secrets_of_child(Party& party, pid_t (*fork_process)()) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork_process();
  if (child == 0) _exit(party.keygen() == 0 && write(ends[1], party.secrets.data(), party.secrets.size()) > 0 ? 0 : 1);
  close(ends[1]);
  Buffer secrets = party.room(ELLIG_SECRET_KEY);
  REQUIRE(read(ends[0], secrets.data(), secrets.size()) == std::ssize(secrets));
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return secrets;
}

void check_children_make_new_keys(pid_t (*fork_process)()) {
  Party party("curve25519");
  REQUIRE(party.keygen() == 0);
  std::set secrets{party.secrets, secrets_of_child(party, fork_process), secrets_of_child(party, fork_process)};
  REQUIRE(party.keygen() == 0);
  secrets.insert(party.secrets);
  CHECK(secrets.size() == 4);
}

// ctest runs this tag in a process of its own, so each kernel's first check is also made from the small stack.
TEST_CASE("every call works on a thread with 256 KiB of stack, on every kernel", "[.native]") {
  for (const std::string& suite : every_suite()) {
    for (const char* kernel : {"avx512", "avx2", "pmull", "portable"}) {
      if (Party(suite, 1, kernel).e == nullptr) continue;
      for (const size_t count : {1U, suite.starts_with("bn254") ? 3U : 130U}) {
        CAPTURE(suite, kernel, count);
        bool works = false;
        run_on_small_stack([&] { works = everything_works(Party(suite, count, kernel)); });
        CHECK(works);
      }
    }
  }
}

TEST_CASE("contexts run at once on several threads") {
  std::atomic<size_t> successes = 0;
  {
    std::vector<std::jthread> threads;
    for (size_t count = 1; count <= 4; ++count) {
      threads.emplace_back([&, count] {
        for (const char* suite : {"curve25519", "xwing"}) successes += everything_works(Party(suite, count)) ? 1 : 0;
      });
    }
  }
  CHECK(successes == 8);
}

TEST_CASE("a parent and its children make different keys after fork") { check_children_make_new_keys(fork); }

TEST_CASE("a parent and its children make different keys after a fork that runs no handlers", "[.native]") {
  check_children_make_new_keys([] { return static_cast<pid_t>(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)); });
}

#if defined(__x86_64__)
TEST_CASE("loading the library leaves MXCSR alone, and each call restores it") {
  const unsigned at_first = _mm_getcsr();
  CHECK(at_first != 0x1fbf);
  constexpr unsigned flushes_and_rounds_up = 0xdfc0;
  for (const size_t count : {1U, 9U}) {
    Party party("curve25519", count);
    _mm_setcsr(flushes_and_rounds_up);
    const int status = party.keygen();
    const unsigned afterwards = _mm_getcsr();
    _mm_setcsr(at_first);
    CHECK(status == 0);
    CHECK(afterwards == flushes_and_rounds_up);
  }
}
#endif

TEST_CASE("a record that fails is zeros, and leaves the others alone") {
  Party p("curve25519", 3);
  REQUIRE(p.keygen() == 0);
  Buffer expected = p.room(ELLIG_SHARED_SECRET), shared(96, 0xff);
  REQUIRE(ellig_derive(p.e, expected.data(), 96, p.secrets.data(), 32, p.keys.data(), 96, nullptr) == 0);
  std::fill_n(&p.keys[32], 32, 0xff);
  std::fill_n(&expected[32], 32, 0);
  std::array<int, 3> statuses{};
  CHECK(ellig_derive(p.e, shared.data(), 96, p.secrets.data(), 32, p.keys.data(), 96, statuses.data()) ==
        ELLIG_NOT_CANONICAL);
  CHECK(statuses == std::array<int, 3>{ELLIG_OK, ELLIG_NOT_CANONICAL, ELLIG_OK});
  CHECK(shared == expected);
}

TEST_CASE("an output may be the input's own buffer") {
  Party p("curve25519", 5);
  REQUIRE(p.keygen() == 0);
  CHECK(ellig_decode(p.e, p.hidden.data(), p.hidden.size(), p.hidden.data(), p.hidden.size(), nullptr) == 0);
  CHECK(p.hidden == p.keys);
}

TEST_CASE("two signatures of a message's halves do not verify as one of the whole") {
  Party p("ed25519");
  REQUIRE(p.keygen() == 0);
  const Buffer text{1, 2};
  const std::array<size_t, 2> lengths{1, 1};
  Buffer both(128);
  REQUIRE(ellig_sign(p.e, both.data(), 128, p.secrets.data(), 32, text.data(), 2, lengths.data(), 2, 0) == 0);
  CHECK(ellig_verify(p.e, p.keys.data(), 32, both.data(), 128, text.data(), 2, nullptr, 1, 0, nullptr) ==
        ELLIG_ERROR_LENGTH);
  CHECK(ellig_verify(p.e, p.keys.data(), 32, both.data(), 0, text.data(), 0, lengths.data(), 0, 0, nullptr) ==
        ELLIG_ERROR_LENGTH);
}

TEST_CASE("a context that cannot be made is null, with the cause, and a null context is refused") {
  CHECK((ellig_create("curve448") == nullptr && errno == EINVAL));
  CHECK((ellig_create_with_kernel("curve25519", "abacus") == nullptr && errno == ENOTSUP));
  CHECK((ellig_create(nullptr) == nullptr && errno == EINVAL));
  Party none("");
  CHECK(none.keygen() == ELLIG_ERROR_NULL);
  CHECK(ellig_size(nullptr, ELLIG_SECRET_KEY) == 0);
}

TEST_CASE("a kernel that gets known answers wrong gives zeros and an error") {
  Suite suite = *suite_named("curve25519");
  static Operations faulty = *suite.kernels.back().operations;
  faulty.decode = [](Context&, ColumnIn hidden, ColumnOut keys) { copy_records(hidden, keys); };
  const Kernel kernel{suite.kernels.back().backend, &faulty};
  suite.kernels = {&kernel, 1};
  ellig_context context(suite, "");
  for (const size_t count : {1U, 4U}) {
    Buffer bytes(32 * count, 1);
    std::vector<int> statuses(count);
    CHECK(ellig_decode(&context, bytes.data(), bytes.size(), bytes.data(), bytes.size(), statuses.data()) ==
          ELLIG_ERROR_SELF_TEST);
    CHECK(bytes == Buffer(32 * count));
    CHECK(statuses == std::vector<int>(count, ELLIG_ERROR_SELF_TEST));
  }
}

TEST_CASE("every function refuses wrong lengths and null pointers, and then writes nothing") {
  std::mt19937 dice(1174);
  std::map<std::string_view, std::set<int>> seen;
  for (int call = 0; call < 4000; ++call) {
    std::string data(1000, '\0');
    std::ranges::generate(data, [&] { return static_cast<char>(dice()); });
    CAPTURE(call);
    const auto [function, status] = fuzz::call_interface(data);
    seen[function].insert(std::min(status, 0));
  }
  CHECK(seen.size() == 13);
  for (const auto& [function, statuses] : seen) {
    CAPTURE(function);
    for (const int status : {ELLIG_OK, ELLIG_ERROR_NULL, ELLIG_ERROR_LENGTH}) CHECK(statuses.contains(status));
  }
}

}  // namespace
}  // namespace ellig::test
