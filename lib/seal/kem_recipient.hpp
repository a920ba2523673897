// What key_recipient and key_identity give for a suite that is a KEM.
#pragma once

#include "ellig/recipients.hpp"

namespace ellig {

std::unique_ptr<Recipient> kem_recipient(const Suite& suite, Keys key, SealContext& context);
std::unique_ptr<Identity> kem_identity(const Suite& suite, const SecretKey& secret, SealContext& context);

}  // namespace ellig
