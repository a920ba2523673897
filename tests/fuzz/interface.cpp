// Calls the C interface with wrong lengths and null pointers. Each buffer is an allocation of exactly its length, so
// AddressSanitizer sees any access beyond it.
#include "fuzz/interface.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "ellig.h"
#include "fuzz/invariants.hpp"

namespace ellig::fuzz {
namespace {

constexpr uint8_t untouched = 0xa5;
constexpr int no_status = 99;

struct Buffer {
  std::vector<uint8_t> bytes;
  uint8_t* data;
  size_t length;
};

// Draws the arguments of one call. Most are right, so that a call with just one wrong argument is common.
class Arguments {
 public:
  explicit Arguments(std::string_view data) : data_(data) {}

  uint8_t next() {
    if (data_.empty()) return 0;
    const auto byte = static_cast<uint8_t>(data_.front());
    data_.remove_prefix(1);
    return byte;
  }

  void choose_suite() {
    static std::map<size_t, std::unique_ptr<ellig_context, decltype(&ellig_destroy)>> contexts;
    size_t suites = 1;
    while (ellig_suite_name(suites) != nullptr) ++suites;
    const size_t index = next() % suites;
    if (!contexts.contains(index)) contexts.try_emplace(index, ellig_create(ellig_suite_name(index)), ellig_destroy);
    context = contexts.at(index).get();
    count = 1U + next() % 3U;
  }

  Buffer& output(int record) { return outputs.emplace_back(draw(count * ellig_size(context, record))); }

  Buffer& input(int record) { return filled(count * ellig_size(context, record)); }
  Buffer& one_or_each(int record) { return filled(either(1, static_cast<int>(count)) * ellig_size(context, record)); }

  Buffer& messages() {
    size_t total = 0;
    for (size_t i = 0; i < count; ++i) total += lengths_.emplace_back(next());
    if (next() == 0xff) lengths_[0] = SIZE_MAX - next();
    message_lens = next() % 8 == 7 ? nullptr : lengths_.data();
    return filled(total);
  }

  Buffer& filled(size_t length) {
    Buffer& buffer = inputs_.emplace_back(draw(length));
    std::ranges::generate(buffer.bytes, [&] { return next(); });
    return buffer;
  }

  uint8_t either(int one, int other) { return static_cast<uint8_t>(next() % 2 == 0 ? one : other); }

  // A wrong length can be right for another count, so there is room for as many statuses as any buffer has bytes.
  int* statuses() {
    size_t room = count;
    for (const Buffer& buffer : outputs) room = std::max(room, buffer.length);
    status_list.assign(room, no_status);
    return status_list.data();
  }

  ellig_context* context = nullptr;
  size_t count = 0;
  const size_t* message_lens = nullptr;
  std::deque<Buffer> outputs;
  std::vector<int> status_list;
  bool has_null = false;  // in the place of some bytes
  bool is_exact = true;   // every buffer is as it should be

 private:
  Buffer draw(size_t length) {
    const uint8_t fault = next() % 32;
    const std::array<size_t, 5> wrong{0, length + 1, std::max<size_t>(length, 1) - 1, 2 * length, length / 2};
    if (fault > 26) length = wrong.at(fault - 27U);
    Buffer buffer{std::vector<uint8_t>(length, untouched), nullptr, length};
    static uint8_t empty = 0;
    if (fault != 26) buffer.data = length == 0 ? &empty : buffer.bytes.data();
    has_null |= fault == 26 && length > 0;
    is_exact &= fault < 26;
    return buffer;
  }

  std::string_view data_;
  std::deque<Buffer> inputs_;
  std::vector<size_t> lengths_;
};

template <auto Function>
int transform(Arguments& a, int result, int source) {
  const Buffer& out = a.output(result);
  const Buffer& in = a.input(source);
  return Function(a.context, out.data, out.length, in.data, in.length, a.statuses());
}

template <auto Function>
int with_secrets(Arguments& a, int result, int source) {
  const Buffer& out = a.output(result);
  const Buffer& secrets = a.one_or_each(ELLIG_SECRET_KEY);
  const Buffer& in = a.input(source);
  return Function(a.context, out.data, out.length, secrets.data, secrets.length, in.data, in.length, a.statuses());
}

int keygen(Arguments& a) {
  const Buffer& secrets = a.output(ELLIG_SECRET_KEY);
  const Buffer& keys = a.output(ELLIG_PUBLIC_KEY);
  const Buffer& hidden = a.output(a.either(ELLIG_HIDDEN_KEY, ELLIG_SHORT_HIDDEN_KEY));
  return ellig_keygen(a.context, secrets.data, secrets.length, keys.data, keys.length, hidden.data, hidden.length);
}

int encapsulate(Arguments& a) {
  const Buffer& ciphertexts = a.output(a.either(ELLIG_CIPHERTEXT, ELLIG_HIDDEN_CIPHERTEXT));
  const Buffer& shared = a.output(ELLIG_SHARED_SECRET);
  const Buffer& keys = a.input(ELLIG_PUBLIC_KEY);
  return ellig_encapsulate(a.context, ciphertexts.data, ciphertexts.length, shared.data, shared.length, keys.data,
                           keys.length, a.statuses());
}

int hash_to_curve(Arguments& a) {
  const Buffer& points = a.output(ELLIG_PUBLIC_KEY);
  const Buffer& tag = a.filled(1U + 2U * a.next());
  const Buffer& messages = a.messages();
  return ellig_hash_to_curve(a.context, points.data, points.length, messages.data, messages.length, a.message_lens,
                             a.count, tag.data, tag.length);
}

int sign(Arguments& a) {
  const unsigned flags = a.next() % 9U;
  const Buffer& signatures = a.output((flags & ELLIG_HIDDEN) != 0 ? ELLIG_HIDDEN_SIGNATURE : ELLIG_SIGNATURE);
  const Buffer& secret = a.filled(ellig_size(a.context, ELLIG_SECRET_KEY));
  const Buffer& messages = a.messages();
  return ellig_sign(a.context, signatures.data, signatures.length, secret.data, secret.length, messages.data,
                    messages.length, a.message_lens, a.count, flags);
}

int verify(Arguments& a) {
  const unsigned flags = a.next() % 9U;
  const Buffer& keys = a.one_or_each(ELLIG_PUBLIC_KEY);
  const Buffer& signatures = a.input((flags & ELLIG_HIDDEN) != 0 ? ELLIG_HIDDEN_SIGNATURE : ELLIG_SIGNATURE);
  const Buffer& messages = a.messages();
  return ellig_verify(a.context, keys.data, keys.length, signatures.data, signatures.length, messages.data,
                      messages.length, a.message_lens, a.count, flags, a.statuses());
}

using A = Arguments&;
const std::vector<std::pair<std::string_view, int (*)(A)>> functions{
    {"keygen", keygen},
    {"pubkey", [](A a) { return transform<ellig_pubkey>(a, ELLIG_PUBLIC_KEY, ELLIG_SECRET_KEY); }},
    {"encode", [](A a) { return transform<ellig_encode>(a, ELLIG_HIDDEN_KEY, ELLIG_PUBLIC_KEY); }},
    {"decode",
     [](A a) {
       return transform<ellig_decode>(a, ELLIG_PUBLIC_KEY, a.either(ELLIG_HIDDEN_KEY, ELLIG_SHORT_HIDDEN_KEY));
     }},
    {"encode_bare", [](A a) { return transform<ellig_encode_bare>(a, ELLIG_BARE_ENCODING, ELLIG_BARE_POINT); }},
    {"decode_bare", [](A a) { return transform<ellig_decode_bare>(a, ELLIG_BARE_POINT, ELLIG_HIDDEN_KEY); }},
    {"derive", [](A a) { return with_secrets<ellig_derive>(a, ELLIG_SHARED_SECRET, ELLIG_PUBLIC_KEY); }},
    {"derive_bare", [](A a) { return with_secrets<ellig_derive_bare>(a, ELLIG_BARE_SHARED_SECRET, ELLIG_PUBLIC_KEY); }},
    {"encapsulate", encapsulate},
    {"decapsulate",
     [](A a) {
       return with_secrets<ellig_decapsulate>(a, ELLIG_SHARED_SECRET,
                                              a.either(ELLIG_CIPHERTEXT, ELLIG_HIDDEN_CIPHERTEXT));
     }},
    {"hash_to_curve", hash_to_curve},
    {"sign", sign},
    {"verify", verify}};

bool is_all(std::span<const uint8_t> bytes, uint8_t value) {
  return std::ranges::all_of(bytes, [&](uint8_t byte) { return byte == value; });
}

void check_results(const Arguments& a, int status) {
  const auto end = std::ranges::find(a.status_list, no_status);
  const std::span statuses(a.status_list.begin(), end);
  if (status < 0) {
    require(statuses.empty(), "a wrong call writes no status");
    for (const Buffer& output : a.outputs) require(is_all(output.bytes, untouched), "a wrong call writes no output");
    return;
  }
  if (a.status_list.empty()) {
    for (const Buffer& output : a.outputs) require(is_all(output.bytes, 0) == (status != 0), "zeros mean a failure");
    return;
  }
  require(!statuses.empty() && (!a.is_exact || statuses.size() == a.count), "each record has a status");
  const auto failure = std::ranges::find_if(statuses, [](int each) { return each != ELLIG_OK; });
  require(status == (failure == statuses.end() ? ELLIG_OK : *failure), "the result is the first failure");
  for (const Buffer& output : a.outputs) {
    const size_t size = output.length / statuses.size();
    for (size_t i = 0; i < statuses.size(); ++i) {
      const auto record = std::span(output.bytes).subspan(i * size, size);
      require(statuses[i] == ELLIG_OK ? !is_all(record, untouched) : is_all(record, 0), "a failed record is zeros");
    }
  }
}

}  // namespace

Outcome call_interface(std::string_view data) {
  Arguments arguments(data);
  const auto& [name, function] = functions[arguments.next() % functions.size()];
  arguments.choose_suite();
  const int status = function(arguments);
  require(status >= ELLIG_ERROR_UNSUPPORTED, "no argument makes the machine seem to fail");
  require(std::string_view(ellig_strerror(status)) != ellig_strerror(no_status), "every status has a text");
  require(!arguments.has_null || status < 0, "a null pointer is refused");
  require(!arguments.is_exact || !arguments.outputs.empty() || status != ELLIG_OK, "arbitrary bytes do not verify");
  check_results(arguments, status);
  return {name, status};
}

}  // namespace ellig::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ellig::fuzz::call_interface({reinterpret_cast<const char*>(data), size});
  return 0;
}
