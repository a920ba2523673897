// Opens whatever the fuzzer makes, in three ways, since by itself it could never get past a tag.
#include <cstdlib>

#include "lib/seal/files.hpp"

namespace {

using namespace ellig;
using namespace ellig::test;

void require(bool holds) {
  if (!holds) std::abort();
}

// The input is a list of numbers: the size of the data, the size to which the file is cut or grown, and bits to flip.
void open_after_damage(const std::vector<Person>& people, Padding padding, const Person* signer, ByteView input,
                       SealContext& context) {
  std::vector<size_t> numbers;
  for (; input.size() >= 3; input = input.subspan(3)) {
    numbers.push_back(input[0] | size_t{input[1]} << 8 | size_t{input[2]} << 16);
  }
  if (numbers.empty()) return;

  const Bytes data = random_records(context.random(), numbers[0] % (3 * chunk_capacity));
  const Bytes file = seal_file(recipients_of(people, context), data, context, padding, signer);
  Bytes damaged = file;
  if (numbers.size() > 1 && numbers[1] > 0) damaged.resize(1 + numbers[1] % (4 * sealed_chunk_size));
  for (size_t i = 2; i < numbers.size(); ++i) {
    damaged[numbers[i] / 8 % damaged.size()] ^= static_cast<uint8_t>(1 << numbers[i] % 8);
  }
  const Identities identities = people.back().identities(context);
  require(open_file(damaged, identities, context, signer) == (damaged == file ? std::optional(data) : std::nullopt));

  const bool holds_file = damaged.size() >= file.size() && std::equal(file.begin(), file.end(), damaged.begin());
  require(find_end(damaged, identities, context) == (holds_file ? std::optional(file.size()) : std::nullopt));
  const std::optional<Salvaged> salvaged = salvage(damaged, identities, context, 1 + numbers[0] % 4);
  require(!salvaged || is_truthful(*salvaged, data));
  require(!holds_file || (salvaged && salvaged->data == data));
}

// The input is what a hostile sender puts inside an authentic stanza and chunk: sizes, reserved bytes, count and all.
void open_authentic(const Person& person, const Person& signer, ByteView input, SealContext& context) {
  constexpr size_t fields_size = 16;
  if (input.size() < fields_size || input.size() > chunk_capacity) return;
  const auto recipient = person.recipient(context);
  const auto header_size = static_cast<uint32_t>(32 + recipient->shape().size + 64);
  Bytes contents = forge::contents(header_size);
  for (size_t i = 0; i < fields_size; ++i) contents[32 + i] ^= input[i];
  const ByteView plain = input.subspan(fields_size);

  const auto signature_size = static_cast<uint16_t>(input[4] | input[5] << 8);
  const size_t count = plain.size() < chunk_count_size ? 0 : plain[plain.size() - 2] | size_t{plain.back()} << 8;
  const bool is_sound = contents == forge::contents(header_size, signature_size) &&
                        count + chunk_count_size <= plain.size() && signature_size <= count;
  const Bytes file = forge::file(*recipient, contents, plain, context);
  const Identities identities = person.identities(context);
  const auto opened = open_file(file, identities, context);
  require(opened == (is_sound ? std::optional(copy_of(plain.first(count - signature_size))) : std::nullopt));
  require(!open_file(file, identities, context, &signer));
  const std::optional<Salvaged> salvaged = salvage(file, identities, context);
  require(opened ? salvaged && salvaged->data == opened : !salvaged || salvaged->data.empty());
  require(!opened || find_end(joined({file, input}), identities, context) == file.size());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return 0;
  const auto has = [&](unsigned bit) { return (data[1] >> bit & 1U) != 0; };
  const ByteView input(data + 2, size - 2);
  SealContext context = seeded_context();
  const Person person(all_suites()[data[0] % all_suites().size()], context);
  const Person signer = person.suite->signature ? person : Person(all_suites()[0], context);
  if (has(0)) {
    open_authentic(person, signer, input, context);
  } else if (has(1)) {
    std::vector people{person};
    if (has(2)) people.emplace_back(all_suites()[0], context);
    open_after_damage(people, has(3) ? Padding::random : Padding::none, has(4) ? &signer : nullptr, input, context);
  } else {
    const Identities identities = person.identities(context);
    require(!open_file(input, identities, context) && !salvage(input, identities, context));
  }
  return 0;
}
