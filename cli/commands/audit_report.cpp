#include "commands/audit_report.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "diagnostics.hpp"

namespace ellig::cli {
namespace {

using std::to_string;

template <class... Style>
std::string decimal(double value, Style... style) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, style...).ptr};
}

std::string_view conclusion(Verdict verdict) {
  if (verdict == Verdict::too_few_samples) return "too few samples for any test";
  return verdict == Verdict::pass ? "no known distinguisher found" : "distinguishable from random";
}

char symbol(const BitFinding& bit) {
  const bool mostly_set = 2 * bit.ones > bit.strings;
  if (bit.bias == Bias::certain) return mostly_set ? '1' : '0';
  if (bit.bias == Bias::suspect) return mostly_set ? '+' : '-';
  return '.';
}

// Text

std::string painted(std::string_view text, Verdict verdict, Colour colour) {
  if (colour == Colour::no) return std::string(text);
  const std::string_view red_or_yellow = verdict == Verdict::fail ? "1;31" : "33";
  return concat({"\x1b[", verdict == Verdict::pass ? "32" : red_or_yellow, "m", text, "\x1b[0m"});
}

std::string heading(const AuditReport& report) {
  const auto& [shortest, longest, cut_to] = report.lengths;
  std::string text = concat({to_string(report.strings), report.strings == 1 ? " string of " : " strings of ",
                             shortest == longest ? "" : to_string(shortest) + " to ", to_string(longest), " bytes, ",
                             report.coverage(), "\n"});
  if (cut_to) {
    text += concat({"Only the first ", to_string(*cut_to), " bytes were tested, which ",
                    shortest < *cut_to ? "the first " + to_string(audit_block_size) : "all", " strings have.\n"});
  }
  if (const auto& screen = report.screening) {
    text += concat({"Offsets 0 to ", to_string(screen->last_offset), " were screened in ", to_string(screen->strings),
                    " strings, for plain keys and for the worst faults on ", screen->curve->name, ".\n"});
  }
  return text;
}

std::string result(const Finding& finding) {
  if (finding.verdict == Verdict::too_few_samples)
    return "too few samples (needs " + to_string(finding.strings_needed) + ")";
  return finding.verdict == Verdict::pass ? "pass" : "FAIL";
}

// A place gets one row, and then a row for each test that fails there.
std::string table(const AuditReport& report, Colour colour) {
  using Row = std::array<std::string, 5>;
  std::vector<Row> rows{{"test", "count of", "observed", "expected", "result"}};
  std::optional<KeyPlace> place;
  for (const Finding& finding : report.findings) {
    if (std::exchange(place, finding.place) != finding.place) {
      const auto passes = [&](const Finding& each) { return each.place == place && each.verdict == Verdict::pass; };
      rows.push_back({concat({to_string(place->size), " bytes at offset ", to_string(place->offset)}),
                      place->fits_hidden_key() ? concat({"tests on ", place->suite->name}) : "tests for plain keys", "",
                      "",
                      concat({to_string(std::ranges::count_if(report.findings, passes)), " of ",
                              to_string(std::ranges::count(report.findings, place, &Finding::place)), " pass"})});
    }
    if (place && finding.verdict != Verdict::fail) continue;
    rows.push_back({concat({place ? "  " : "", finding.title}), finding.counted, to_string(finding.observed),
                    decimal(finding.expected, std::chars_format::fixed, 1),
                    painted(result(finding), finding.verdict, colour)});
  }
  const auto gap = [&](const Row& row, size_t column) {
    size_t width = 0;
    for (const Row& other : rows) width = std::max(width, other.at(column).size());
    return std::string(width + 2 - row.at(column).size(), ' ');
  };
  std::string text;
  for (const Row& row : rows) {
    text += concat({row[0], gap(row, 0), row[1], gap(row, 1), gap(row, 2).substr(2), row[2], gap(row, 3), row[3], "  ",
                    row[4], "\n"});
  }
  return text;
}

std::string bit_map(const AuditReport& report, Colour colour) {
  std::string text;
  for (size_t first = 0; first < report.bits.size(); first += 64) {
    const auto row = std::span(report.bits).subspan(first, std::min<size_t>(64, report.bits.size() - first));
    if (std::ranges::all_of(row, [](const BitFinding& bit) { return bit.bias == Bias::none; })) continue;
    text += concat({"\n", std::string(5 - to_string(first).size(), ' '), to_string(first), " "});
    for (size_t i = 0; i < row.size(); ++i) {
      const Verdict shade = row[i].bias == Bias::certain ? Verdict::fail : Verdict::too_few_samples;
      if (i % 8 == 0) text += ' ';
      text += painted(std::string(1, symbol(row[i])), shade, row[i].bias == Bias::none ? Colour::no : colour);
    }
  }
  if (text.empty()) return "No bit shows a bias.\n";
  return "Rows of 64 bits with a bias, lowest bit first (+ - suspect; 1 0 too often set, or clear):" + text + "\n";
}

std::string diagnosis(const Finding& finding, Colour colour) {
  const std::string chance = decimal(std::max(finding.p_value, 1e-300), std::chars_format::scientific, 1);
  const auto& place = finding.place;
  const std::string where =
      place ? concat({" at offset ", to_string(place->offset), " (", to_string(place->size), " bytes, "}) : " (";
  return concat({painted("FAIL", Verdict::fail, colour), ": ", finding.title, where, "p <= ", chance, "). ",
                 finding.advice, "\n"});
}

std::string summary(const AuditReport& report, Colour colour) {
  std::string text;
  std::string verdict = painted(conclusion(report.verdict()), report.verdict(), colour);
  const std::vector<std::string> skipped = report.skipped(&Finding::title);
  if (!skipped.empty()) text += "Skipped for too few samples: " + join(skipped, "; ") + ".\n";
  if (!skipped.empty() && report.verdict() != Verdict::too_few_samples) {
    verdict += concat({report.verdict() == Verdict::pass ? ", but " : ", and ", to_string(skipped.size()),
                       skipped.size() == 1 ? " test was" : " tests were", " skipped for too few samples"});
  }
  if (!report.tested_as_hidden_keys || !report.places.empty()) verdict += " (" + report.coverage() + ")";
  if (report.strings_remembered < report.strings) {
    text += "To bound memory, the repeat tests covered only the first " + to_string(report.strings_remembered) +
            " strings.\n";
  }
  return concat({text, "Random strings fail a whole audit with probability at most ", decimal(audit_false_alarm_rate),
                 ".\nVerdict: ", verdict, "\n"});
}

// JSON. Every string in it is written by the program itself, so none needs escaping.

std::string in_quotes(std::string_view text) { return concat({"\"", text, "\""}); }
std::string member(std::string_view key, std::string_view value) { return concat({in_quotes(key), ": ", value}); }

std::string as_json(Verdict verdict) {
  if (verdict == Verdict::too_few_samples) return in_quotes("skipped");
  return in_quotes(verdict == Verdict::pass ? "pass" : "fail");
}

std::string as_json(const Finding& finding) {
  const bool failed = finding.verdict == Verdict::fail;
  std::vector members{member("id", in_quotes(finding.id)),
                      member("title", in_quotes(finding.title)),
                      member("result", as_json(finding.verdict)),
                      member("strings", to_string(finding.strings)),
                      member("strings_needed", to_string(finding.strings_needed)),
                      member("counted", in_quotes(finding.counted)),
                      member("trials", to_string(finding.trials)),
                      member("observed", to_string(finding.observed)),
                      member("expected", decimal(finding.expected)),
                      member("p_value", decimal(finding.p_value)),
                      member("advice", failed ? in_quotes(finding.advice) : "null")};
  if (const auto& place = finding.place) {
    members.insert(members.end(), {member("curve", in_quotes(place->suite->name)),
                                   member("offset", to_string(place->offset)), member("size", to_string(place->size))});
  }
  if (finding.explained_by_fixed_bits) members.push_back(member("explained_by_fixed_bits", "true"));
  return "{" + join(members, ", ") + "}";
}

std::string as_json(const std::vector<BitFinding>& bits) {
  std::string map;
  std::vector<std::string> ones;
  for (const BitFinding& bit : bits) {
    map += symbol(bit);
    ones.push_back(to_string(bit.ones));
  }
  return concat({"{", member("map", in_quotes(map)), ", ", member("ones", "[" + join(ones, ", ") + "]"), "}"});
}

}  // namespace

std::string report_as_text(const AuditReport& report, Colour colour) {
  std::vector paragraphs{heading(report), table(report, colour), bit_map(report, colour)};
  for (const Finding& failure : report.failures()) paragraphs.push_back(diagnosis(failure, colour));
  paragraphs.push_back(summary(report, colour));
  return join(paragraphs, "\n");
}

std::string report_as_json(const AuditReport& report) {
  std::vector<std::string> tests;
  for (const Finding& finding : report.findings) tests.push_back(as_json(finding));
  std::vector<std::string> skipped = report.skipped(&Finding::id);
  for (std::string& id : skipped) id = in_quotes(id);
  std::map<size_t, uint64_t> by_size = report.strings_by_size;
  by_size.insert({{32, 0}, {64, 0}});  // these members are always there
  std::vector<std::string> sizes;
  for (const auto& [size, count] : by_size)
    sizes.push_back(member("strings_of_" + to_string(size) + "_bytes", to_string(count)));
  std::vector members{member("curve", in_quotes(report.suite->name)),
                      member("strings", to_string(report.strings)),
                      join(sizes, ",\n  "),
                      member("strings_tested_for_repeats", to_string(report.strings_remembered)),
                      member("false_alarm_rate", decimal(audit_false_alarm_rate)),
                      member("result", as_json(report.verdict())),
                      member("verdict", in_quotes(conclusion(report.verdict()))),
                      member("tests", "[\n    " + join(tests, ",\n    ") + "\n  ]"),
                      member("skipped", "[" + join(skipped, ", ") + "]"),
                      member("bits", as_json(report.bits))};
  if (const auto& screen = report.screening)
    members.push_back(member("last_offset_screened", to_string(screen->last_offset)));
  return "{\n  " + join(members, ",\n  ") + "\n}\n";
}

}  // namespace ellig::cli
