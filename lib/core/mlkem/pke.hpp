// K-PKE, the encryption inside ML-KEM: section 5 of FIPS 203.
#pragma once

#include "core/lanes/records.hpp"
#include "core/mlkem/sampling.hpp"

namespace ellig::mlkem {

// Reads stored transposes of the matrix Â, one for each record, with the same interface as Matrices. If the column
// repeats one matrix, it is copied only once.
template <RingLanes L, size_t K>
class KeptTransposes {
 public:
  static constexpr size_t size = sizeof(Matrix<L, K>);

  static void keep(uint8_t* bytes, const Matrix<L, K>& a) {
    for (size_t i = 0; i < K * K; ++i) std::memcpy(bytes + i * sizeof a[0][0], &a[i % K][i / K], sizeof a[0][0]);
  }

  explicit KeptTransposes(const ColumnIn& kept) : kept_(kept) {}

  const Matrix<L, K>& next() {
    if (record_ == 0 || kept_.stride != 0) std::memcpy(&matrix_, kept_[record_++].data(), size);
    return matrix_;
  }

 private:
  Matrix<L, K> matrix_;
  ColumnIn kept_;
  size_t record_ = 0;
};

template <RingLanes L, class P>
class Pke {
  static constexpr size_t k = P::k;
  static constexpr size_t u_size = 32 * P::du;  // of each polynomial
  using Vector = std::array<Transformed<L>, k>;
  using Multipliers = std::array<Multiplier<L>, k>;

 public:
  static constexpr size_t batch = 8;

  // Algorithm 13, for at most `batch` records. To skip the secrets ŝ or the transposes of Â, pass a column of size 0.
  static void generate(const ColumnIn& d, const ColumnOut& keys, const ColumnOut& secrets,
                       const ColumnOut& transposes) {
    const Scratch<64, batch> seeds(d.count);  // ρ ‖ σ
    hash<L>(sha3_512, {d, repeated(std::array{uint8_t{k}}, d.count)}, seeds);
    copy_records(seeds, keys.field(P::vector_size, 32));
    Matrices<L, k> matrices(half(seeds, 0), Transposed::no);
    Noise<L> noise(half(seeds, 1), 2 * k);

    for (size_t record = 0; record < d.count; ++record) {
      const auto& a = matrices.next();
      if (transposes.size > 0) KeptTransposes<L, k>::keep(transposes[record].data(), a);
      Multipliers s;
      for (size_t i = 0; i < k; ++i) {
        const Transformed<L> drawn = ntt(noise.next());
        if (secrets.size > 0) encode<L>(&secrets[record][i * polynomial_size], drawn);
        rebuild(s[i], [&] { return multiplier(drawn); });
      }
      for (size_t i = 0; i < k; ++i) {
        Transformed<L> t = dot(a[i], s);
        t += ntt(noise.next());  // within ±8q
        encode<L>(&keys[record][i * polynomial_size], t);
      }
    }
  }

  // Writes polynomial i of a ciphertext in FIPS 203's form. Those of u come first, and v is number k.
  static constexpr auto put_compressed = [](std::span<uint8_t> ciphertext, size_t i, const Elements<L>& f) {
    (i < k ? encode_compressed<L, P::du> : encode_compressed<L, P::dv>)(&ciphertext[i * u_size], f);
  };

  // Algorithm 14, if `put` is put_compressed. Each call of transposes.next() must return the transposed matrix of the
  // next key.
  template <class Transposes, class Put>
  [[gnu::noinline]] static void encrypt(Transposes& transposes, const ColumnIn& keys, const ColumnIn& messages,
                                        const ColumnIn& seeds, const ColumnOut& ciphertexts, const Put& put) {
    Noise<L> noise(seeds, 2 * k + 1);
    for (size_t record = 0; record < ciphertexts.count; ++record) {
      const auto& a = transposes.next();
      Multipliers y;
      for (Multiplier<L>& each : y) rebuild(each, [&] { return multiplier(ntt(noise.next())); });

      for (size_t i = 0; i < k; ++i) {
        Polynomial<L> u = inverse_ntt(dot(a[i], y));
        u += noise.next();
        put(ciphertexts[record], i, u);
      }
      Polynomial<L> v = inverse_ntt(dot(decode_vector(keys[record]), y));
      v += noise.next();
      v += decode_compressed<L, 1>(messages[record].data());
      put(ciphertexts[record], k, v);
    }
  }

  // Algorithm 15.
  static void decrypt(ByteView secret, ByteView ciphertext, std::span<uint8_t> message) {
    Multipliers u;
    for (size_t i = 0; i < k; ++i) {
      rebuild(u[i], [&] { return multiplier(ntt(decode_compressed<L, P::du>(&ciphertext[i * u_size]))); });
    }
    Polynomial<L> w = decode_compressed<L, P::dv>(&ciphertext[k * u_size]);
    w -= inverse_ntt(dot(decode_vector(secret), u));
    encode_compressed<L, 1>(message.data(), w);
  }

 private:
  static Vector decode_vector(ByteView bytes) {
    Vector vector;
    for (size_t i = 0; i < k; ++i) rebuild(vector[i], [&] { return decode<L>(&bytes[i * polynomial_size]); });
    return vector;
  }
};

}  // namespace ellig::mlkem
