// Answers questions about the library, one on each line, for the tests beside this file:
//
//     OPERATION CURVE [OPTION=VALUE...] HEX...
//
// "-" is empty. Questions of the same shape run as one batch, on every kernel. An answer is a record in hex, or its
// status; if the kernels give several, they are all printed, with " | " between.
#include <functional>
#include <iostream>
#include <map>
#include <set>
#include <sstream>

#include "ellig/audit.hpp"
#include "ellig/messages.hpp"
#include "engine/columns.hpp"
#include "lib/answers/internals.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

using Texts = std::vector<std::string>;

template <class Enum>
Enum named(const Texts& names, const std::string& name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::invalid_argument("unknown value " + name);
  return static_cast<Enum>(found - names.begin());
}

template <class Words>
std::string joined(const Words& words, const std::string& separator = " ") {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : separator) + word;
  return text;
}

struct Questions {
  std::string operation, curve;
  std::map<std::string, std::string> options;
  std::vector<std::vector<Bytes>> fields;  // of each question
  std::vector<size_t> lines;
  const Kernel* kernel = nullptr;  // that is being asked

  [[nodiscard]] std::string option(const std::string& name, const std::string& otherwise = "") const {
    return options.contains(name) ? options.at(name) : otherwise;
  }
  [[nodiscard]] Encoding encoding(const std::string& name) const {
    return named<Encoding>({"standard", "uncompressed", "x_only", "coordinates"}, option(name, "standard"));
  }
  [[nodiscard]] Encoding out() const { return encoding("out"); }
  [[nodiscard]] SecretKey secret() const { return SecretKey(unhex(option("secret"))); }

  // Only the first field can be a point.
  template <class List>
  [[nodiscard]] List column(size_t field = 0) const {
    List list(fields[0].at(field).size(), 0, field == 0 ? encoding("in") : Encoding::standard);
    for (const auto& question : fields) list.push_back(question.at(field));
    return list;
  }

  // The last field.
  [[nodiscard]] MessageList messages() const {
    std::vector<Bytes> texts;
    for (const auto& question : fields) texts.push_back(question.back());
    return MessageList(texts);
  }

  [[nodiscard]] Hashing hashing() const {
    Hashing hashing;
    if (options.contains("tag")) hashing.tag = options.at("tag");
    if (options.contains("hash"))
      hashing.hash = named<Hash>({"sha256", "sha512", "blake2s", "keccak256"}, option("hash"));
    return hashing;
  }
  [[nodiscard]] Signing signing() const { return {named<Prehash>({"no", "yes"}, option("prehash", "no")), hashing()}; }
};

Texts texts(std::span<const Status> statuses) {
  constexpr std::array names{"ok",          "not_canonical",    "not_on_curve",   "identity",      "low_order",
                             "mixed_order", "no_bare_encoding", "bad_secret",     "bad_signature", "bad_prefix",
                             "not_hidden",  "bad_modulus",      "not_ciphertext", "too_many_zeros"};
  Texts answers;
  for (const Status status : statuses) answers.emplace_back(names.at(static_cast<size_t>(status)));
  return answers;
}

Texts texts(const RecordList& records) {
  Texts answers = texts(records.statuses());
  for (size_t i = 0; i < answers.size(); ++i) answers[i] = answers[i] == "ok" ? hex_of(records[i]) : answers[i];
  return answers;
}

// Where another road to an answer ends elsewhere, the answer says so.
void confirm(Texts& answers, const Texts& expected, const Texts& found, const std::string& road) {
  for (size_t i = 0; i < answers.size(); ++i) {
    if (found.at(i) != expected.at(i)) answers[i] += ", but " + road + " gives " + found[i];
  }
}

// The bytes of each record that has this status, or else the status.
template <class List>
Texts unless_refused(List records, std::span<const Status> statuses) {
  std::copy(statuses.begin(), statuses.end(), records.statuses().begin());
  return texts(records);
}

Texts check(Engine& engine, const Questions& asked) {
  const auto keys = asked.column<Keys>();
  const Statuses statuses = engine.check(keys);
  Texts answers = texts(statuses);
  const SecretKey secret(engine.keygen(1).secrets[0]);
  confirm(answers, texts(statuses), texts(engine.derive(secret, keys).statuses()), "derive");
  confirm(answers, unless_refused(keys, statuses), texts(engine.decode(engine.encode(keys), keys.encoding())),
          "hiding");
  return answers;
}

// Each preimage that is ever drawn, without its padding.
Texts encode_bare(Engine& engine, const Questions& asked) {
  const auto points = asked.column<Points>();
  const Bytes32& padding = engine.suite().audit.padding_bits;
  std::vector<std::set<std::string>> drawn(points.count());
  Texts faults(points.count());
  for (int draw = 0; draw < (engine.suite().bare_map->hides_uniform_points ? 1 : 24); ++draw) {
    HiddenKeys hidden = engine.encode_bare(points);
    confirm(faults, unless_refused(points, hidden.statuses()), texts(engine.decode_bare(hidden, points.encoding())),
            "decoding");
    for (size_t i = 0; i < hidden.bytes().size(); ++i) hidden.bytes()[i] &= static_cast<uint8_t>(~padding[i % 32]);
    const Texts found = texts(hidden);
    for (size_t i = 0; i < found.size(); ++i) drawn[i].insert(found[i]);
  }
  for (size_t i = 0; i < faults.size(); ++i) faults[i].insert(0, joined(drawn[i]));
  return faults;
}

// Each message, streamed a byte at a time into a digest that `start` makes.
MessageList digests(const Questions& asked, const std::function<MessageDigest()>& start) {
  std::vector<Bytes> results;
  for (const auto& question : asked.fields) {
    MessageDigest stream = start();
    for (const uint8_t& byte : question.back()) stream.update({&byte, 1});
    results.push_back(copy_of(stream.finish()));
  }
  return MessageList(results);
}

Texts hash(Engine& engine, const Questions& asked) {
  const Hashing hashing = asked.hashing();
  const Texts whole = texts(engine.hash_to_curve(asked.messages().all(), hashing, asked.out()));
  const auto streamed = digests(asked, [&] { return MessageDigest::for_hash_to_curve(engine.suite(), hashing); });
  Texts answers = whole;
  confirm(answers, whole, texts(engine.hash_to_curve({streamed.all().items, true}, hashing, asked.out())), "streaming");
  return answers;
}

// With digested=yes, the last field is the message's prehash.
Texts verify(Engine& engine, const Questions& asked) {
  const MessageList list = asked.messages();
  const Messages messages{list.all().items, asked.option("digested") == "yes"};
  const auto keys = asked.column<Keys>();
  const auto signatures = asked.column<Signatures>(1);
  const Texts together = texts(engine.verify(keys, signatures, messages, asked.signing()));
  Texts alone;
  for (size_t i = 0; i < keys.count(); ++i) {
    const Messages own{messages.items.subspan(i, 1), messages.digested};
    alone.push_back(texts(engine.verify(slice(keys, i, 1), slice(signatures, i, 1), own, asked.signing())).at(0));
  }
  Texts answers = together;
  confirm(answers, together, alone, "verifying it alone");
  return answers;
}

// With random=HEX, those bytes are all that the signer ever draws.
Texts sign(Engine& engine, const Questions& asked) {
  if (!asked.options.contains("random"))
    return texts(engine.sign(asked.secret(), asked.messages().all(), asked.signing()));

  Host host(engine.suite(), *asked.kernel, [drawn = unhex(asked.option("random"))](std::span<uint8_t> bytes) {
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = drawn[i % drawn.size()];
  });
  const MessageList messages = asked.signing().prehash == Prehash::no
                                   ? asked.messages()
                                   : digests(asked, [&] { return MessageDigest::for_prehash(engine.suite()); });
  Signatures made(engine.suite().signature->size, asked.fields.size());
  asked.kernel->operations->signature->sign(
      host, first32(asked.secret()), asked.signing(), messages.all().items,
      {made.bytes().data(), made.count(), made.record_size(), made.record_size()});
  return texts(made);
}

// The ciphertext and then the shared secret, of a key and the randomness.
Texts encapsulate(Engine& engine, const Questions& asked) {
  const Kem& kem = *engine.suite().kem;
  RecordList made(kem.ciphertext_size + kem.shared_size, asked.fields.size());
  Host host(engine.suite(), *asked.kernel, {});
  asked.kernel->operations->kem->encapsulate(
      host, in(asked.column<Keys>()), in(asked.column<RecordList>(1)), out(made).field(0, kem.ciphertext_size),
      out(made).field(kem.ciphertext_size, kem.shared_size), out(made.statuses()));
  return texts(made);
}

// Of a secret and a plain ciphertext.
Texts decapsulate(Engine& engine, const Questions& asked) {
  const auto secrets = asked.column<SecretKeys>();
  const auto ciphertexts = asked.column<Ciphertexts>(1);
  const Texts together = texts(engine.decapsulate(secrets, ciphertexts));
  Texts alone;
  for (size_t i = 0; i < secrets.count(); ++i)
    alone.push_back(texts(engine.decapsulate(SecretKey(secrets[i]), slice(ciphertexts, i, 1))).at(0));
  Texts answers = together;
  confirm(answers, together, alone, "decapsulating it alone");
  return answers;
}

Texts expand(Engine& engine, const Questions& asked) {
  Texts answers;
  for (const auto& question : asked.fields) answers.push_back(hex_of(engine.expand(SecretKey(question.at(0)))));
  return answers;
}

Texts swift_slots(Engine& /*engine*/, const Questions& asked) {
  Texts answers;
  for (const auto& question : asked.fields) {
    Texts slots;
    for (const auto& t : swift_preimages(question.at(0), question.at(1))) slots.push_back(t ? hex_of(*t) : "-");
    answers.push_back(joined(slots));
  }
  return answers;
}

Texts pairing_product(Engine& /*engine*/, const Questions& asked) {
  Texts answers;
  for (const auto& question : asked.fields)
    answers.emplace_back(pairing_product_is_one(question.at(0)) ? "one" : "other");
  return answers;
}

// The traits that `traits` lists, by their places in ellig::Trait.
Texts inspect(Engine& engine, const Questions& asked) {
  Texts answers;
  const Inspection seen = engine.inspect(asked.column<HiddenKeys>());
  for (const Traits& traits : seen.traits) {
    Texts words{hex_of(seen.keys[answers.size()])};
    for (const uint8_t trait : unhex(asked.option("traits"))) words.push_back(std::to_string(traits.counts.at(trait)));
    answers.push_back(joined(words));
  }
  return answers;
}

// The ids of the tests that fail, if any do, on the strings of `size` bytes that each question holds.
Texts audit(Engine& engine, const Questions& asked) {
  Texts answers;
  for (const auto& question : asked.fields) {
    Audit audit(engine.suite());
    const HiddenKeys strings(question[0], std::stoul(asked.option("size")));
    for (size_t i = 0; i < strings.count(); ++i) audit.add(strings[i]);
    Texts failed;
    bool skipped = false;
    for (const Finding& finding : audit.report().findings) {
      if (finding.verdict == Verdict::fail) failed.emplace_back(finding.id);
      skipped |= finding.verdict == Verdict::too_few_samples;
    }
    answers.push_back(!failed.empty() ? joined(failed) : skipped ? "too_few_samples" : "pass");
  }
  return answers;
}

using Q = const Questions&;
const std::map<std::string, Texts (*)(Engine&, Q)> operations{
    {"audit", audit},
    {"check", check},
    {"check_plain", [](Engine& e, Q q) { return texts(e.check_plain(q.column<Keys>().bytes())); }},
    {"convert", [](Engine& e, Q q) { return texts(e.convert(q.column<Keys>(), q.out())); }},
    {"decapsulate", decapsulate},
    {"decode", [](Engine& e, Q q) { return texts(e.decode(q.column<HiddenKeys>(), q.out())); }},
    {"decode_bare", [](Engine& e, Q q) { return texts(e.decode_bare(q.column<HiddenKeys>(), q.out())); }},
    {"decode_peer", [](Engine& e, Q q) { return texts(e.decode_peers(q.column<HiddenKeys>())); }},
    {"derive", [](Engine& e, Q q) { return texts(e.derive(q.secret(), q.column<Keys>())); }},
    {"derive_bare", [](Engine& e, Q q) { return texts(e.derive_bare(q.secret(), q.column<Keys>())); }},
    {"encapsulate", encapsulate},
    {"encode", [](Engine& e, Q q) { return texts(e.encode(q.column<Keys>())); }},
    {"encode_bare", encode_bare},
    {"expand", expand},
    {"hash", hash},
    {"hide", [](Engine& e, Q q) { return texts(e.hide(q.column<Signatures>())); }},
    {"hide_ciphertext", [](Engine& e, Q q) { return texts(e.hide(q.column<Ciphertexts>())); }},
    {"inspect", inspect},
    {"pairing_product", pairing_product},
    {"pubkey", [](Engine& e, Q q) { return texts(e.pubkey(q.column<SecretKeys>(), q.out())); }},
    {"reveal", [](Engine& e, Q q) { return texts(e.reveal(q.column<HiddenSignatures>())); }},
    {"reveal_ciphertext", [](Engine& e, Q q) { return texts(e.reveal(q.column<HiddenCiphertexts>())); }},
    {"sign", sign},
    {"swift_slots", swift_slots},
    {"verify", verify}};

// By their shape: everything but the fields' contents, and the size of a message.
std::map<std::string, Questions> read_questions(std::istream& input) {
  std::map<std::string, Questions> batches;
  size_t number = 0;
  for (std::string line; std::getline(input, line); ++number) {
    Questions read;
    std::istringstream words(line);
    words >> read.operation >> read.curve;
    Texts shape{read.operation, read.curve};
    std::vector<Bytes> fields;
    for (std::string word; words >> word;) {
      const size_t equals = word.find('=');
      if (equals == std::string::npos) {
        shape.push_back(std::to_string(fields.emplace_back(unhex(word)).size()));
      } else {
        read.options[word.substr(0, equals)] = word.substr(equals + 1);
        shape.push_back(word);
      }
    }
    if (std::set<std::string>{"hash", "sign", "verify"}.contains(read.operation)) shape.pop_back();
    Questions& batch = batches.try_emplace(joined(shape), read).first->second;
    batch.fields.push_back(fields);
    batch.lines.push_back(number);
  }
  return batches;
}

void answer_all() {
  std::map<size_t, std::set<std::string>> answers;
  uint64_t seed = 0;
  for (auto& [shape, asked] : read_questions(std::cin)) {
    std::vector<TestKernel> kernels = test_kernels(suite_of(asked.curve));
    if (asked.operation == "audit") kernels.erase(kernels.begin() + 1, kernels.end());  // it chooses its own
    for (const TestKernel& kernel : kernels) {
      Engine engine = kernel.engine(++seed);
      asked.kernel = &kernel.kernel;
      if (kernel.name != engine.kernel()) throw std::logic_error("the engine runs another kernel");
      const Texts results = operations.at(asked.operation)(engine, asked);
      for (size_t i = 0; i < asked.lines.size(); ++i) answers[asked.lines[i]].insert(results.at(i));
    }
  }
  for (const auto& [line, different] : answers) std::cout << joined(different, " | ") << '\n';
}

}  // namespace
}  // namespace ellig::test

int main() {
  ellig::test::answer_all();
  return 0;
}
