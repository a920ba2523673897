// The two Edwards curves in plain affine arithmetic on OpenSSL's numbers, so that the faulty generators share no
// formula with the code that has to catch them.
#pragma once

#include <openssl/bn.h>

#include <bit>
#include <memory>
#include <stdexcept>

#include "ellig/types.hpp"

namespace ellig::test {

// An element of GF(2^bits − offset).
template <int bits, int offset>
class Residue {
 public:
  Residue(int small = 0) {  // implicit, which lets formulas use literals
    BN_set_word(get(), static_cast<BN_ULONG>(small < 0 ? -small : small));
    if (small < 0) BN_sub(get(), modulus(), get());
  }
  explicit Residue(ByteView bytes) { BN_lebin2bn(bytes.data(), 32, get()); }

  static Residue from_decimal(const char* digits) {
    Residue result;
    BIGNUM* target = result.get();
    BN_dec2bn(&target, digits);
    return result;
  }

  [[nodiscard]] Bytes32 bytes() const {
    Bytes32 out{};
    BN_bn2lebinpad(get(), out.data(), 32);
    return out;
  }

  [[nodiscard]] bool is_odd() const { return BN_is_odd(get()) != 0; }

  // This to the power (p + addend)/divisor.
  [[nodiscard]] Residue power(int addend, unsigned divisor) const {
    const Residue exponent;
    BN_copy(exponent.get(), modulus());
    (addend < 0 ? BN_sub_word : BN_add_word)(exponent.get(), static_cast<BN_ULONG>(addend < 0 ? -addend : addend));
    BN_div_word(exponent.get(), divisor);
    return apply(BN_mod_exp, *this, exponent);
  }

  [[nodiscard]] Residue sqrt() const { return apply(BN_mod_sqrt, *this); }

  friend bool operator==(const Residue& a, const Residue& b) { return BN_cmp(a.get(), b.get()) == 0; }
  friend Residue operator+(const Residue& a, const Residue& b) { return apply(BN_mod_add, a, b); }
  friend Residue operator-(const Residue& a, const Residue& b) { return apply(BN_mod_sub, a, b); }
  friend Residue operator*(const Residue& a, const Residue& b) { return apply(BN_mod_mul, a, b); }
  friend Residue operator/(const Residue& a, const Residue& b) { return a * apply(BN_mod_inverse, b); }
  Residue operator-() const { return 0 - *this; }

 private:
  static const BIGNUM* modulus() {
    static const Residue p = [] {
      Residue result;
      BN_set_bit(result.get(), bits);
      BN_sub_word(result.get(), offset);
      return result;
    }();
    return p.get();
  }

  template <class Operation, class... Operands>
  static Residue apply(Operation operation, const Operands&... operands) {
    static const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> scratch(BN_CTX_new(), BN_CTX_free);
    Residue result;
    if (!operation(result.get(), operands.get()..., modulus(), scratch.get())) throw std::domain_error("no result");
    return result;
  }

  [[nodiscard]] BIGNUM* get() const { return number_.get(); }

  std::shared_ptr<BIGNUM> number_{BN_new(), BN_free};  // never changed once it is shared
};

// ax² + y² = 1 + dx²y²
struct Ed25519 {
  using Field = Residue<255, 19>;
  static constexpr std::string_view name = "ed25519";
  static constexpr unsigned cofactor = 8;
  static inline const Field a = -1;
  static inline const Field d = Field(-121665) / 121666;
  static inline const Field base_y = Field(4) / 5;
};

struct Curve1174 {
  using Field = Residue<251, 9>;
  static constexpr std::string_view name = "curve1174";
  static constexpr unsigned cofactor = 4;
  static inline const Field a = 1;
  static inline const Field d = -1174;
  static inline const Field base_y =
      Field::from_decimal("3037538013604154504764115728651437646519513534305223422754827055689195992590");
};

template <class Edwards>
struct Affine {
  using Field = typename Edwards::Field;

  Field x = 0;
  Field y = 1;

  static Affine from(ByteView coordinates) { return {Field(coordinates.first(32)), Field(coordinates.last(32))}; }
  [[nodiscard]] Bytes64 coordinates() const { return std::bit_cast<Bytes64>(std::array{x.bytes(), y.bytes()}); }

  bool operator==(const Affine&) const = default;
  Affine operator-() const { return {-x, y}; }
  Affine operator+(const Affine& other) const {
    const Field k = Edwards::d * x * other.x * y * other.y;
    const Field scale = 1 / (1 - k * k);
    return {(x * other.y + y * other.x) * (1 - k) * scale, (y * other.y - Edwards::a * x * other.x) * (1 + k) * scale};
  }
};

}  // namespace ellig::test
