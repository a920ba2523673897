// One run of one command: its arguments, and what follows from the options that commands share.
#pragma once

#include <optional>
#include <string>

#include "arguments.hpp"
#include "ellig/engine.hpp"
#include "ellig/keyfile.hpp"
#include "io/output.hpp"
#include "options.hpp"

namespace ellig::cli {

// The const members are safe on any thread.
class Session : public Arguments {
 public:
  explicit Session(Arguments arguments);

  // A run has one curve: that of -c, else the first that a key names, else ELLIG_CURVE, else curve25519. So read the
  // keys before asking.
  [[nodiscard]] Curve curve() const;
  [[nodiscard]] bool curve_is_named() const { return named_curve_.has_value(); }  // by -c or by a key
  void offer_curve(Curve curve, std::string_view source);
  void require_curve(Curve curve) const;

  // A hidden key decodes on any curve, so whoever makes one on an unusual curve needs reminding.
  void advise_how_to_decode() const;

  [[nodiscard]] std::string kernel() const;  // empty for the best
  [[nodiscard]] Engine engine() const { return Engine(curve(), kernel()); }

  [[nodiscard]] unsigned jobs() const { return jobs_; }

  // How many records each thread takes at once.
  [[nodiscard]] size_t batch_size() const;

  // Asks at most once.
  [[nodiscard]] const PassphraseSource& passphrase() const { return passphrase_; }

  // The file of -o, or standard output. It is refused if it is one of the inputs.
  [[nodiscard]] Output open_output(Access access = Access::ordinary) const;

 private:
  std::optional<Curve> named_curve_;
  std::string curve_source_;
  unsigned jobs_;
  PassphraseSource passphrase_;
};

}  // namespace ellig::cli
