#include "commands/audit_report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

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

std::vector<std::string> skipped_tests(const AuditReport& report, std::string_view Finding::*label) {
  std::vector<std::string> labels;
  for (const Finding& finding : report.findings) {
    if (finding.verdict == Verdict::too_few_samples) labels.emplace_back(finding.*label);
  }
  return labels;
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
  std::vector<std::string> sizes;
  for (const auto& [size, count] : report.strings_by_size) {
    sizes.push_back(concat({to_string(count), count == 1 ? " string of " : " strings of ", to_string(size), " bytes"}));
  }
  return concat({join(sizes, " and "), ", read as hidden keys on ", report.suite->name, "\n"});
}

std::string result(const Finding& finding) {
  if (finding.verdict == Verdict::too_few_samples)
    return "too few samples (needs " + to_string(finding.strings_needed) + ")";
  return finding.verdict == Verdict::pass ? "pass" : "FAIL";
}

std::string table(const AuditReport& report, Colour colour) {
  using Row = std::array<std::string, 5>;
  std::vector<Row> rows{{"test", "count of", "observed", "expected", "result"}};
  for (const Finding& finding : report.findings) {
    rows.push_back({std::string(finding.title), finding.counted, to_string(finding.observed),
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
  std::string text = "Bias at each bit, lowest bit first (. none; + - suspect; 1 0 too often set, or clear):";
  for (size_t i = 0; i < report.bits.size(); ++i) {
    if (i % 64 == 0) text += concat({"\n", std::string(5 - to_string(i).size(), ' '), to_string(i), " "});
    if (i % 8 == 0) text += ' ';
    const BitFinding& bit = report.bits[i];
    const Verdict shade = bit.bias == Bias::certain ? Verdict::fail : Verdict::too_few_samples;
    text += painted(std::string(1, symbol(bit)), shade, bit.bias == Bias::none ? Colour::no : colour);
  }
  return text + "\n";
}

std::string diagnosis(const Finding& finding, Colour colour) {
  const std::string chance = decimal(std::max(finding.p_value, 1e-300), std::chars_format::scientific, 1);
  return concat(
      {painted("FAIL", Verdict::fail, colour), ": ", finding.title, " (p <= ", chance, "). ", finding.advice, "\n"});
}

std::string summary(const AuditReport& report, Colour colour) {
  std::string text;
  std::string verdict = painted(conclusion(report.verdict()), report.verdict(), colour);
  const std::vector<std::string> skipped = skipped_tests(report, &Finding::title);
  if (!skipped.empty()) text += "Skipped for too few samples: " + join(skipped, "; ") + ".\n";
  if (!skipped.empty() && report.verdict() != Verdict::too_few_samples) {
    verdict += concat({report.verdict() == Verdict::pass ? ", but " : ", and ", to_string(skipped.size()),
                       skipped.size() == 1 ? " test was" : " tests were", " skipped for too few samples"});
  }
  if (report.strings_remembered < report.strings) {
    text += "To bound memory, the repeat tests covered only the first " + to_string(report.strings_remembered) +
            " strings.\n";
  }
  return concat({text, "Random strings fail a whole audit with probability at most ", decimal(audit_false_alarm_rate),
                 ".\nVerdict: ", verdict, "\n"});
}

// JSON. Every string in it is the program's own, and none needs escaping.

std::string in_quotes(std::string_view text) { return concat({"\"", text, "\""}); }
std::string member(std::string_view key, std::string_view value) { return concat({in_quotes(key), ": ", value}); }

std::string as_json(Verdict verdict) {
  if (verdict == Verdict::too_few_samples) return in_quotes("skipped");
  return in_quotes(verdict == Verdict::pass ? "pass" : "fail");
}

std::string as_json(const Finding& finding) {
  const bool failed = finding.verdict == Verdict::fail;
  const std::vector members{member("id", in_quotes(finding.id)),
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
  for (const Finding& finding : report.findings) {
    if (finding.verdict == Verdict::fail) paragraphs.push_back(diagnosis(finding, colour));
  }
  paragraphs.push_back(summary(report, colour));
  return join(paragraphs, "\n");
}

std::string report_as_json(const AuditReport& report) {
  std::vector<std::string> tests;
  for (const Finding& finding : report.findings) tests.push_back(as_json(finding));
  std::vector<std::string> skipped = skipped_tests(report, &Finding::id);
  for (std::string& id : skipped) id = in_quotes(id);
  std::map<size_t, uint64_t> by_size = report.strings_by_size;
  by_size.insert({{32, 0}, {64, 0}});  // these members are always there
  std::vector<std::string> sizes;
  for (const auto& [size, count] : by_size)
    sizes.push_back(member("strings_of_" + to_string(size) + "_bytes", to_string(count)));
  const std::vector members{member("curve", in_quotes(report.suite->name)),
                            member("strings", to_string(report.strings)),
                            join(sizes, ",\n  "),
                            member("strings_tested_for_repeats", to_string(report.strings_remembered)),
                            member("false_alarm_rate", decimal(audit_false_alarm_rate)),
                            member("result", as_json(report.verdict())),
                            member("verdict", in_quotes(conclusion(report.verdict()))),
                            member("tests", "[\n    " + join(tests, ",\n    ") + "\n  ]"),
                            member("skipped", "[" + join(skipped, ", ") + "]"),
                            member("bits", as_json(report.bits))};
  return "{\n  " + join(members, ",\n  ") + "\n}\n";
}

}  // namespace ellig::cli
