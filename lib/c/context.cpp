// The functions of ellig.h that compute nothing: contexts, sizes and texts.
#include "c/context.hpp"

#include <cerrno>

#include "ellig/self_test.hpp"

using namespace ellig;

size_t c::size_of(const Suite& suite, int record) {
  switch (record) {
    case ELLIG_SECRET_KEY: return suite.secret_size;
    case ELLIG_PUBLIC_KEY: return suite.keys.standard;
    case ELLIG_HIDDEN_KEY: return suite.hidden.encoded;
    case ELLIG_SHORT_HIDDEN_KEY: return suite.hidden.generated;
    case ELLIG_SHARED_SECRET:
      if (suite.kem) return suite.kem->shared_size;
      return suite.exchange ? suite.exchange->shared_size : 0;
    case ELLIG_SIGNATURE: return suite.signature ? suite.signature->size : 0;
    case ELLIG_HIDDEN_SIGNATURE: return suite.signature ? suite.signature->hidden_size : 0;
    case ELLIG_CIPHERTEXT: return suite.kem ? suite.kem->ciphertext_size : 0;
    case ELLIG_HIDDEN_CIPHERTEXT: return suite.kem ? suite.kem->hidden_ciphertext_size : 0;
    case ELLIG_BARE_POINT: return suite.bare_map ? suite.bare_map->points.standard : 0;
    case ELLIG_BARE_ENCODING: return suite.hidden.representative.value_or(0);
    case ELLIG_BARE_SHARED_SECRET:
      return suite.exchange && suite.exchange->bare ? suite.exchange->bare->shared_size : 0;
    default: return 0;
  }
}

namespace {

// Even the check of a kernel for one record may run a small batch, so every check runs on the deep stack.
EngineHooks checks_on(c::DeepStack& stack) {
  return {.before_first_use = [&stack](const Suite& suite, const Kernel& kernel, Operation operation, Calls calls) {
    stack.run([&] {
      if (!passes_first_use(suite, kernel, operation, calls)) throw c::FailedSelfTest();
    });
  }};
}

ellig_context* no_context(int cause) {
  errno = cause;
  return nullptr;
}

}  // namespace

ellig_context::ellig_context(const Suite& suite, std::string_view kernel)
    : engine(suite, kernel, Random(), checks_on(stack)) {}

ellig_context* ellig_create(const char* suite) { return ellig_create_with_kernel(suite, nullptr); }

ellig_context* ellig_create_with_kernel(const char* suite, const char* kernel) try {
  const Suite* const found = suite == nullptr ? nullptr : suite_named(suite);
  if (found == nullptr) return no_context(EINVAL);
  return new ellig_context(*found, kernel == nullptr ? "" : kernel);
} catch (const InputError&) {
  return no_context(ENOTSUP);
} catch (const std::exception&) {
  return no_context(ENOMEM);
}

void ellig_destroy(ellig_context* context) { delete context; }

size_t ellig_size(const ellig_context* context, int record) {
  return context == nullptr ? 0 : c::size_of(context->engine.suite(), record);
}

// Each name is a whole string literal, so it ends with a zero.
const char* ellig_suite_name(size_t index) try {
  return index < all_suites().size() ? all_suites()[index].name.data() : nullptr;
} catch (const std::bad_alloc&) {
  return nullptr;
}

const char* ellig_version() { return ELLIG_VERSION; }

const char* ellig_strerror(int status) {
  if (status >= ELLIG_OK && status <= ELLIG_NOT_CIPHERTEXT) return describe(static_cast<Status>(status));
  switch (status) {
    case ELLIG_ERROR_NULL: return "a pointer that is needed is null";
    case ELLIG_ERROR_LENGTH: return "a length does not fit the suite, or the other lengths";
    case ELLIG_ERROR_UNSUPPORTED: return "the suite lacks this operation, or these options";
    case ELLIG_ERROR_SYSTEM: return "there is not enough memory";
    case ELLIG_ERROR_SELF_TEST: return "the kernel gives wrong results, by a fault of this build or this CPU";
    default: return "unknown status";
  }
}
