#include "records/operands.hpp"

#include <memory>

#include "records/misfit.hpp"

namespace ellig::cli {
namespace {

Input open_operand(const std::string& operand, const Expected& expected) {
  if (expected.kind == Kind::secret_key) return open_secret(operand);
  if (expected.format && is_binary(*expected.format)) return Input::open(operand);
  const bool exists = status_of(operand).has_value();
  const bool parses = operand != "-" && is_value(text::trim(operand), expected);
  if (parses && exists) warn(concat({operand, " is taken as a value; for the file of that name, put ./ in its path"}));
  // One that only nearly parses is read too, to say what is wrong with it.
  const bool is_literal = parses || (!exists && resembles_value(operand));
  return is_literal ? Input::from_memory(argument_name, bytes_of(operand)) : Input::open(operand);
}

}  // namespace

InputSequence files(std::vector<std::string> paths, const std::function<Input(const std::string&)>& open) {
  expect_to_read(paths);
  return [paths = std::move(paths), open, next = size_t{0}]() mutable {
    return next < paths.size() ? std::optional(open(paths[next++])) : std::nullopt;
  };
}

InputSequence literals_and_files(std::vector<std::string> operands, const Expected& expected) {
  return files(std::move(operands), [expected](const std::string& operand) { return open_operand(operand, expected); });
}

InputSequence just(Input input) {
  auto only = std::make_shared<std::optional<Input>>(std::move(input));  // std::function must be able to copy it
  return [only] { return std::exchange(*only, std::nullopt); };
}

Input open_secret(const std::string& path) {
  if (!status_of(path) && resembles_value(path)) throw InputError(secret_as_argument);
  return Input::open(path);
}

}  // namespace ellig::cli
