// What the core offers on one curve, compiled for one back end.
#pragma once

#include "core/context.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

// Each function takes any number of records, the same in every column, in the sizes that the curve's Suite gives. A
// record keeps the first fault in its status. Keys have the standard encoding unless they are PointsIn.
struct Operations {
  size_t stack_bytes;  // at least as much as a call on secrets uses

  void (*keygen)(Context&, Output secrets, Output keys, Output hidden, Output statuses);
  void (*check_secrets)(Input secrets, Output statuses);
  void (*pubkey)(Context&, Input secrets, Output keys);
  void (*check_keys)(Input keys, Output statuses);
  void (*convert)(PointsIn points, PointsOut out, Output statuses);

  void (*encode)(Context&, PointsIn keys, Output hidden, Output statuses);
  void (*decode)(Input hidden, Output keys);
  void (*inspect)(Input hidden, Output traits);
  void (*check_plain)(Input parts, Output statuses);
  void (*refuse_points)(Input hidden, Output statuses);

  Framing (*framing)(Context&, const Hashing&);
  void (*hash_to_curve)(Context&, const Framing&, Input digests, PointsOut points);

  // Under Prehash::yes, the messages are their digests already.
  void (*sign)(Context&, const Bytes32& secret, const Signing&, Part messages, Output signatures);
  void (*verify)(Context&, Input keys, const Signing&, Part messages, Input signatures, Output statuses);
  void (*hide)(Context&, Input signatures, Output hidden, Output statuses);
  void (*reveal)(Input hidden, Output signatures);

  void (*derive)(Context&, const Bytes32& secret, Input peers, Output shared, Output statuses);

  struct BareMap {
    void (*encode)(Context&, PointsIn points, Output hidden, Output statuses);
    void (*decode)(Input hidden, PointsOut points);
  };
  std::optional<BareMap> bare_map = {};

  struct BareExchange {
    void (*derive)(Context&, const Bytes32& secret, PointsIn peers, Output shared, Output statuses);
  };
  std::optional<BareExchange> bare_exchange = {};

  struct Conversion {
    void (*keys)(PointsIn keys, PointsOut converted, Output statuses);
    void (*secrets)(Context&, Input secrets, Output converted);
  };
  std::optional<Conversion> conversion = {};
};

}  // namespace ellig
