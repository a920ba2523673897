#include <cstdlib>
#include <ctime>

#include "lib/keyfile/keys.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

std::string some_line() { return written("ssh", public_key_of(fresh_secret(suite_of("ed25519")))); }
SshOptions options_in(const std::string& leading) { return key_in(leading + " " + some_line()).ssh_options; }

TEST_CASE("an OpenSSH secret must match all three copies of its public key") {
  const Key key = fresh_secret(suite_of("ed25519"));
  const std::string right = hex_of(public_key_of(key).public_key), wrong(64, '1');
  const auto string = [](const std::string& contents) {
    return "000000" + hex_of(Bytes{static_cast<uint8_t>(contents.size() / 2)}) + contents;
  };
  const auto name = [&](std::string_view word) { return string(hex_of(bytes_of(word))); };
  const auto file = [&](const std::string& first, const std::string& second, const std::string& third) {
    const std::string secret_part =
        "0102030401020304" + name("ssh-ed25519") + string(second) + string(hex_of(*key.secret) + third) + name("");
    const Bytes body = unhex(hex_of(bytes_of("openssh-key-v1")) + "00" + name("none") + name("none") + name("") +
                             "00000001" + string(name("ssh-ed25519") + string(first)) + string(secret_part));
    return "-----BEGIN OPENSSH PRIVATE KEY-----\n" + base64_of(body) + "\n-----END OPENSSH PRIVATE KEY-----";
  };
  CHECK(key_in(file(right, right, right)).secret);
  CHECK(says(fault_in(file(wrong, right, right)), "differ"));
  CHECK(says(fault_in(file(right, right, wrong)), "differ"));
  CHECK(says(fault_in(file(wrong, wrong, wrong)), "does not match"));
}

TEST_CASE("what comes before an SSH key is understood") {
  const Key key = public_key_of(fresh_secret(suite_of("ed25519")));
  const std::string line = written("ssh", key);
  for (const std::string leading : {"", "ssh-gateway,10.0.0.1 ", "|1|c2FsdA==|aGFzaA== ", "ann@example.org\t"}) {
    CHECK(key_in(leading + line + " a comment").public_key == key.public_key);
    CHECK(key_in(leading + line).ssh_options == SshOptions{});
  }
  for (const std::string leading : {"restrict,pty ", R"(ann namespaces="a b" )", "@cert-authority *.example.org ",
                                    R"(command="echo \" ssh-ed25519 AAAA #" )", "*@example.org Cert-Authority "}) {
    CHECK(key_in(leading + line).public_key == key.public_key);
    CHECK_FALSE(key_in(leading + line).ssh_options == SshOptions{});
  }
  CHECK(fault_in("ssh-new AAAAB3NzaC1uZXc=").cause == Cause::unusable);
  CHECK(fault_in("ssh-ed25519 AAAAB3NzaC1uZXc=").cause == Cause::malformed);
  CHECK(says(fault_in(line + " ann" + line), "two SSH keys"));
  CHECK_FALSE(classify("#\t" + line).is_key);
}

TEST_CASE("a host's name may be long, and may begin like a key") {
  for (const std::string start : {"build-", "Build-Server-", "age1-", "npub1-", "nsec1-", "m", "30-", "ab::1,"}) {
    for (size_t size = 45; size <= 63; ++size) {
      CAPTURE(start, size);
      CHECK(options_in(start + std::string(size - start.size() - 1, 'x') + "w") == SshOptions{});
    }
  }
  for (size_t size = 1; size < 254; ++size) CHECK(options_in(std::string(size, 'w')) == SshOptions{});
}

TEST_CASE("every option of OpenSSH is named") {
  using Names = std::vector<std::string>;
  for (const std::string flag : {"agent-forwarding", "port-forwarding", "X11-forwarding", "pty", "user-rc",
                                 "touch-required", "verify-required"}) {
    CHECK(options_in(flag).others == Names{flag});
    CHECK(options_in("NO-" + flag + ",restrict").others == Names{"NO-" + flag, "restrict"});
  }
  for (const std::string name :
       {"command", "environment", "from", "namespaces", "permitlisten", "permitopen", "principals", "tunnel"}) {
    CHECK(options_in("ann " + name + R"(="a,cert-authority, \",pty")") == SshOptions{.others = {name}});
    CHECK(options_in(name) == SshOptions{});  // a host
  }
  for (const char* authority : {"cert-authority", "@cert-authority *", R"(ann from="a",CERT-AUTHORITY)"}) {
    CHECK(options_in(authority).is_authority);
  }
}

TEST_CASE("a line with an unknown option is refused, as by OpenSSH") {
  for (const std::string leading :
       {R"(hunter2="x")", "@later host", "a@b valid_before=20200101", "valid_before=20200101", "a@b validbefore",
        "restrict,no-ptty", "a@b pty=yes", "a@b command", "a@b no-cert-authority"}) {
    CAPTURE(leading);
    CHECK(says(fault_in(leading + " " + some_line()), "unknown option"));
  }
}

TEST_CASE("the dates of an SSH line are read, and the narrower of two counts") {
  constexpr int64_t start = 1709164800, end = 2145916799;
  const SshOptions options = options_in(R"(ann valid-after="20240229Z",valid-before="20371231235959Z")");
  CHECK((options.valid_after == start && options.valid_before == end));
  CHECK(options_in(R"(expiry-time="202402290001UTC",expiry-time="20300101Z")").valid_before == start + 60);
  CHECK(options_in("ann valid-after=20200101Z,valid-after=20240229z").valid_after == start);
  for (const std::string date : {"", "2024", "20231301", "202402292400", "2024-02-29", "20240229Y", "+1d"}) {
    CHECK(says(fault_in("ann valid-before=\"" + date + "\" " + some_line()), "YYYYMMDD"));
  }
}

TEST_CASE("an SSH date without a Z is in local standard time all year, as in OpenSSH") {
  setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);  // NOLINT(concurrency-mt-unsafe): there is one thread
  tzset();
  CHECK(options_in(R"(valid-after="20240229")").valid_after ==
        options_in(R"(valid-after="202402282300Z")").valid_after);
  CHECK(options_in(R"(valid-after="20240701")").valid_after ==
        options_in(R"(valid-after="202406302300Z")").valid_after);
}

TEST_CASE("a revoked line gives its key, and one that is damaged is not passed over") {
  const std::string line = some_line();
  for (const std::string marker : {"@REVOKED * ", "@revoked ", "@revoked * later=yes "}) {
    CHECK(key_in(marker + line).ssh_options.is_revoked);
    CHECK(key_in(marker + line).public_key == key_in(line).public_key);
  }
  CHECK(fault_in("@revoked * " + line.substr(0, line.size() - 4)).cause == Cause::malformed);
}

}  // namespace
}  // namespace ellig::test
