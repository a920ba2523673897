// Finding the end of a sealed file among other bytes, and salvaging a damaged one.
#include "lib/seal/files.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

// A file for one key. It is of version 1 unless it is signed or has a fixed size.
struct SealedSample {
  SealedSample(size_t data_size, bool is_signed, std::optional<uint64_t> file_size = {})
      : data(random_records(context.random(), data_size)),
        file(seal_file(recipients_of({person}, context), data, context, Padding::none, is_signed ? &person : nullptr,
                       file_size)),
        header_size(is_signed || file_size ? 128 : 32) {}

  [[nodiscard]] Bytes with_damage_in(std::initializer_list<size_t> chunks) const {
    Bytes damaged = file;
    for (const size_t index : chunks) damaged[header_size + index * sealed_chunk_size + 1] ^= 4U;
    return damaged;
  }

  Salvaged salvaged(ByteView damaged) {
    const Salvaged result = salvage(damaged, identities, context).value();
    CHECK(is_truthful(result, data));
    return result;
  }

  SealContext context = seeded_context();
  Person person{suite_of("ed25519"), context};
  Identities identities = person.identities(context);
  Bytes data, file;
  size_t header_size;
};

using Ranges = std::vector<std::pair<size_t, size_t>>;
constexpr size_t full = chunk_capacity, signature_size = 64;

TEST_CASE("the end of a file is found for every remainder of a block, and for a full last chunk") {
  const size_t size = GENERATE(range(size_t{0}, size_t{34}), full - 1, full, full + 1, 2 * full);
  SealedSample sample(size, false);
  for (const size_t extra : {size_t{0}, size_t{1}, sealed_chunk_size}) {
    const Bytes followed = joined({sample.file, random_records(sample.context.random(), extra)});
    CHECK(find_end(followed, sample.identities, sample.context) == sample.file.size());
  }
  CHECK_FALSE(find_end(ByteView(sample.file).first(sample.file.size() - 1), sample.identities, sample.context));
}

TEST_CASE("salvage puts zeros in the place of each damaged chunk that more data follows") {
  SealedSample sample(5 * full + 100, GENERATE(false, true));
  CHECK(sample.salvaged(sample.file).ending == Ending::whole);
  const Salvaged result = sample.salvaged(sample.with_damage_in({0, 1, 3}));
  CHECK(result.lost == Ranges{{0, 2 * full}, {3 * full, 4 * full}});
  CHECK(result.ending == Ending::whole);
}

TEST_CASE("salvage keeps a whole chunk at which the file was cut, but nothing that may be the signature") {
  const bool is_signed = GENERATE(false, true);
  SealedSample sample(3 * full + 100, is_signed);
  for (const size_t chunks : {1U, 2U, 3U}) {
    for (const size_t extra : {0U, 1U, 100U}) {
      const Salvaged result =
          sample.salvaged(ByteView(sample.file).first(sample.header_size + chunks * sealed_chunk_size + extra));
      CHECK(result.ending == Ending::data_lost);
      CHECK(result.data.size() == chunks * full - (is_signed ? signature_size : 0));
    }
  }
  const Bytes damaged = sample.with_damage_in({0, 1});
  CHECK(sample.salvaged(ByteView(damaged).first(sample.header_size + 3 * sealed_chunk_size)).lost.size() == 1);
}

TEST_CASE("salvage writes no zeros for a signature that begins in a damaged chunk") {
  SealedSample sample(2 * full - 10, true);
  const Salvaged result = sample.salvaged(sample.with_damage_in({1}));
  CHECK(result.lost == Ranges{{full, 2 * full - 10}});
  CHECK(result.ending == Ending::whole);
  CHECK(sample.salvaged(sample.with_damage_in({2})).data.size() == 2 * full - signature_size);
}

TEST_CASE("salvage writes no zeros for padding, or for a chunk that may have been padding") {
  SealedSample sample(full + 100, false, 5 * sealed_chunk_size);
  for (const Bytes& damaged : {sample.with_damage_in({2}), sample.with_damage_in({3, 4})}) {
    const Salvaged result = sample.salvaged(damaged);
    CHECK((result.ending == Ending::padding_damaged && result.lost.empty()));
  }
  const Salvaged result = sample.salvaged(sample.with_damage_in({1}));
  CHECK((result.ending == Ending::data_lost && result.data.size() == full));
}

TEST_CASE("salvage finds the last chunk although other bytes follow it") {
  SealedSample sample(GENERATE(size_t{5}, full, full + 5), GENERATE(false, true));
  for (const size_t extra : {size_t{1}, 3 * sealed_chunk_size}) {
    const Salvaged result = sample.salvaged(joined({sample.file, Bytes(extra)}));
    CHECK((result.ending == Ending::extended && result.lost.empty()));
  }
}

TEST_CASE("salvage tells the truth after random damage") {
  Random random = Random::seeded_for_tests(32);
  const auto below = [&](size_t limit) {
    const Bytes bytes = random_records(random, 3);
    return (bytes[0] | size_t{bytes[1]} << 8U | size_t{bytes[2]} << 16U) % limit;
  };
  size_t salvaged_files = 0;
  for (size_t round = 0; round < 40; ++round) {
    const size_t size = (1 + below(4)) * full - 100 + below(200);  // the data ends near the end of a chunk
    SealedSample sample(size, round % 2 == 0, round % 3 == 0 ? std::optional(size + 200'000) : std::nullopt);
    Bytes damaged = sample.file;
    if (below(3) == 0) damaged.resize(1 + below(damaged.size() + 100'000));
    for (size_t flips = below(4); flips > 0; --flips) damaged[below(damaged.size())] ^= 1U;
    const std::optional<Salvaged> result = salvage(damaged, sample.identities, sample.context, 1 + below(4));
    CHECK((!result || is_truthful(*result, sample.data)));
    salvaged_files += result ? 1 : 0;
  }
  CHECK(salvaged_files > 25);
}

}  // namespace
}  // namespace ellig::test
