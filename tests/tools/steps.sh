# shellcheck shell=bash
# The commands of tests/run, and the steps of `tests/run full`. Each variant is built in its own folder under build/.

all_steps=(slow peers emulated clang ct sanitizers tsan fuzz aarch64 armhf riscv64 cortex-m4 package static reproducible clone python debian13)
export FUZZ_SECONDS=${FUZZ_SECONDS:-600}

configure_tests() {
  require_build_tools
  require catch2 ccache python3 python3-cryptography openssl openssh-client age wireguard-tools putty-tools parallel qemu-user strace xxd zsh fish
  # Several variants compile most files alike, so they share ccache. A build/ that exists already is left without it:
  # adding it would change every compiler command, and all that packaging/run has built would be compiled again.
  with_ccache=()
  if command -v ccache >/dev/null; then with_ccache=("-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}"); fi
  if [[ -f build/CMakeCache.txt ]]; then configure -DELLIG_TESTS=ON; else configure -DELLIG_TESTS=ON "${with_ccache[@]}"; fi
}

# variant PRESET [TARGET...]
variant() {
  cmake --preset "$1" "${with_ccache[@]}" --log-level=WARNING >/dev/null
  build "build/$1" "${@:2}"
}

# instrumented PRESET [TARGET...]: a variant that is built only to be run, so it leaves out kernels that cannot run here.
instrumented() {
  local without=avx512
  if has_avx512; then without=; fi
  require_clang
  cmake --preset "$1" "${with_ccache[@]}" -DELLIG_WITHOUT=$without --log-level=WARNING >/dev/null
  build "build/$1" "${@:2}"
}

# run_tests FOLDER [OPTION...]
run_tests() { ctest --test-dir "$1" --parallel "$(cores)" --output-on-failure --no-tests=error "${@:2}"; }

require_clang() { require clang libclang-rt-dev llvm; }

# Whether the CPU runs every AVX-512 kernel. No CPU has both of these and lacks another feature that they use.
has_avx512() { grep -qsw avx512ifma /proc/cpuinfo && grep -qsw avx512_vbmi2 /proc/cpuinfo; }

# Builds the other implementations, and sets ELLIG_PEERS.
find_peers() {
  [[ -z ${ELLIG_PEERS-} ]] || return 0
  command -v cargo >/dev/null || { say "the peers need cargo; without them, only libsodium and OpenSSL are compared" && return; }
  require libclang-dev libgmp-dev python3-pip
  tests/bench/peers/build build/peers
  export ELLIG_PEERS=$PWD/build/peers/release/peers
}

quick() {
  configure_tests
  build build
  run_tests build --label-exclude slow
}

# only REGEX [CTEST_OPTION...]
only() {
  local targets
  (($#)) || { say "only needs a regular expression; \`ctest --test-dir build -N\` lists the tests" && exit 2; }
  configure_tests
  if [[ -f build/build.ninja ]]; then
    mapfile -t targets < <(files_needed_by "$1")
    ((${#targets[@]} == 0)) || build build "${targets[@]}"
  else
    build build # make cannot be asked for a file by its path
  fi
  run_tests build --tests-regex "$@"
}

# CTest does not know what a test depends on. So this lists the files that ninja can build and that are named in the
# command or the environment of a matching test.
files_needed_by() {
  ninja -C build -t targets all | sed -n '/: phony$/!s/: .*//p' |
    grep -Fxf <(ctest --test-dir build --show-only --verbose --tests-regex "$1" 2>&1 | grep -oP "\Q$PWD\E/build/\K[\w./-]+" | sed "s,/\./,/,")
}

lint() {
  configure_tests
  require clang clang-format g++-aarch64-linux-gnu libzydis-dev shellcheck mandoc python3-venv git
  tests/tools/lint "$@"
}

proofs() {
  local tools=build/proof-tools
  require g++ g++-aarch64-linux-gnu qemu-user libsodium-dev python3-venv
  if [[ ! -f $tools/ready ]]; then
    say "installing z3 and FLINT into $tools"
    python3 -m venv $tools
    $tools/bin/pip install --quiet --disable-pip-version-check z3-solver==5.5.0.0 python-flint==0.8.0
    touch $tools/ready
  fi
  $tools/bin/python -B tests/proofs/prove.py "$@"
}

# Follows secrets through the ordinary build's own kernels, on the real CPU. The tracer exists only for x86-64.
ct_trace() {
  require libzydis-dev
  configure_tests # again, now that Zydis is there
  build build ct_trace
  run_tests build --build-config trace --label-regex '^ct$'
}

ct() {
  local check options selection valgrind=(-DELLIG_CT=valgrind -DELLIG_WITHOUT=avx512) # which valgrind cannot run
  configure_tests
  for check in "${@:-gcc}"; do
    if [[ $check == trace ]]; then
      ct_trace
      continue
    fi
    selection=.
    case $check in
      gcc) options=("${valgrind[@]}" -DCMAKE_CXX_COMPILER=g++) ;;
      emulated) # Leaves out the kernels and the tests that would only repeat `ct gcc`.
        options=(-DELLIG_CT=valgrind '-DELLIG_WITHOUT=avx512;avx2' -DCMAKE_CXX_COMPILER=g++ -DELLIG_EMULATE=ON)
        selection='emulated|catches_(branch|index)'
        ;;
      clang) options=("${valgrind[@]}" -DCMAKE_CXX_COMPILER=clang++) ;;
      msan) options=(-DELLIG_CT=msan -DELLIG_WITHOUT=avx2 -DCMAKE_CXX_COMPILER=clang++ -DELLIG_HARDEN=OFF) ;;
      *) say "no such check: $check" && exit 2 ;;
    esac
    require valgrind
    [[ $check == gcc || $check == emulated ]] || require_clang
    cmake -S . -B "build/ct-$check" -G Ninja --log-level=WARNING -DELLIG_TESTS=ON -DELLIG_WERROR=ON -DELLIG_UNITY=ON \
      "${with_ccache[@]}" "${options[@]}"
    build "build/ct-$check" ct_check
    run_tests "build/ct-$check" --label-regex ct --tests-regex "$selection"
  done
}

# The library's quick tests, under AddressSanitizer and UndefinedBehaviorSanitizer. The vector kernels are left to the
# step `sanitizers`, and to valgrind in `ct`.
sanitize() {
  configure_tests
  require_clang
  variant sanitize library_tests
  run_tests build/sanitize --label-regex library --label-exclude 'slow|native' --exclude-regex audit_test
  build/sanitize/audit_test '~[slow]' '~*random*' '~*finds*' # their large samples would take a quarter of an hour
}

bench() {
  {
    configure_tests
    build build bench
    find_peers
  } >&2
  python3 tests/bench/bench.py "$@"
}

# Every step runs, in a shell of its own that stops at its first error; the summary comes last.
full() {
  local step start status failed=0 summary=()
  for step; do
    [[ " ${all_steps[*]} " == *" $step "* ]] || { say "no such step: $step (there are: ${all_steps[*]})" && exit 2; }
  done
  configure_tests
  if (($# == 0)); then
    for step in "${all_steps[@]}"; do
      # Where the CPU has AVX-512, the tests and the step `ct` check the real instructions, and emulation adds nothing.
      if [[ $step != emulated ]] || ! has_avx512; then set -- "$@" "$step"; fi
    done
  fi
  for step; do
    say "== $step"
    start=$SECONDS
    set +e
    (set -e && "step_$step")
    status=$?
    set -e
    case $status in
      0) status=passed ;;
      77) status=skipped ;;
      *) status=FAILED failed=1 ;;
    esac
    summary+=("$(printf '%-12s %-8s %5d s' "$step" "$status" $((SECONDS - start)))")
  done
  printf '%s\n' "${summary[@]}"
  return "$failed"
}

step_slow() {
  build build
  run_tests build --label-regex slow --label-exclude peers
}

# Debian 12's OpenSSL and age are too old for ML-KEM. Sets ELLIG_OPENSSL and ELLIG_AGE_FOLDER, where it can.
find_post_quantum_peers() {
  local folder=$PWD/build/post-quantum
  if [[ -z ${ELLIG_OPENSSL-} ]] && command -v micromamba >/dev/null; then
    [[ -x $folder/openssl/bin/openssl ]] || micromamba create -qy -p "$folder/openssl" -c conda-forge openssl=3.5
    export ELLIG_OPENSSL=$folder/openssl/bin/openssl
  fi
  if [[ -z ${ELLIG_AGE_FOLDER-} ]] && command -v go >/dev/null; then
    GOBIN=$folder/age go install filippo.io/age/cmd/age{,-keygen}@v1.3.1
    export ELLIG_AGE_FOLDER=$folder/age
  fi
}

step_peers() {
  find_peers
  find_post_quantum_peers
  [[ -n ${ELLIG_PEERS-} ]] || exit 77
  build build
  run_tests build --label-regex peers
}

# Tests the AVX-512 source on a machine that cannot run it. Only these tests go through the emulated kernels.
step_emulated() {
  variant emulated answer audit_test engine_test kem_test kernel_test map_test
  run_tests build/emulated --label-exclude slow --tests-regex '^answers|^audit_of_each_kernel|^(engine|kem|kernel|map)_test$'
  ct emulated
}

# Clang's optimised kernels. The steps `sanitizers` and `debian13` run all the other tests with Clang.
step_clang() {
  require_clang
  variant clang ellig answer engine_test field_test kem_test kernel_test
  run_tests build/clang --label-exclude slow --tests-regex '^(answers|engine|field|kem|kernel|stack_is_wiped)'
}

step_ct() {
  ct clang # .ci/run has the check with GCC
  if has_avx512; then ct msan; fi
  if [[ $(uname -m) == x86_64 ]]; then ct trace; fi
}

# `sanitize` has run the library's tests of the audit, key files and sealing, and the commands' tests reach that code too.
step_sanitizers() {
  instrumented sanitizers
  run_tests build/sanitizers --label-exclude 'slow|native' --exclude-regex '^(audit|keyfile|seal)_test$'
}

step_tsan() {
  instrumented tsan ellig interface_test
  run_tests build/tsan --label-regex threads --label-exclude 'slow|native'
}

# The corpus grows from one run to the next, and an input that crashes is left beside it. Left to itself,
# libFuzzer lengthens its inputs so slowly that the slower targets never see one of more than a few bytes.
fuzz_one() {
  local name=${1##*/fuzz_} seeds
  local folder=build/fuzz/runs/$name
  mkdir -p "$folder/corpus"
  [[ ! -d tests/fuzz/seeds/$name ]] || seeds=tests/fuzz/seeds/$name
  "$1" -max_total_time="$FUZZ_SECONDS" -len_control=0 -artifact_prefix="$folder/" "$folder/corpus" ${seeds:+"$seeds"} \
    &>"$folder/log" || { tail -n 60 "$folder/log" && return 1; }
  echo "$name: $(tail -n 1 "$folder/log")"
}

step_fuzz() {
  instrumented fuzz fuzzers
  export -f fuzz_one
  # shellcheck disable=SC2016  # the inner shell expands it
  printf '%s\n' build/fuzz/fuzz_* | xargs -n 1 -P "$(cores)" bash -c 'fuzz_one "$0"'
}

# cross PRESET TRIPLET REGEX [TARGET...]: under QEMU, runs the tests of the fields, the known answers, the self-test, the
# stored keys, and the tests that match. QEMU is slow, so each step adds only those in which its CPU could differ.
cross() {
  require "g++-$2" debian-archive-keyring
  tests/tools/sysroot "$1" "build/sysroot-$1"
  variant "$1" ellig answer field_test engine_test "${@:4}"
  run_tests "build/$1" --exclude-regex answers_slow --tests-regex "^(answers|field|self_test|cli_common_fixtures|$3)"
}

# It has vector kernels of its own. The other two have only the portable one, which kernel_test would compare with itself.
step_aarch64() { cross aarch64 aarch64-linux-gnu 'kernel_test|kernels_are_sealed|cli_decode' kernel_test; }

step_riscv64() { cross riscv64 riscv64-linux-gnu cli_decode; }

# Its sizes and offsets have 32 bits. Its char is unsigned, as on the other two, which could change what is parsed.
step_armhf() {
  cross armhf arm-linux-gnueabihf 'engine|stack_is_wiped|cli_(encode$|decode|common_(input|arguments|formats|large_files))'
}

step_cortex-m4() {
  require gcc-arm-none-eabi libstdc++-arm-none-eabi-newlib qemu-system-arm
  local curve
  for curve in gls254 curve25519; do
    build build "generate_$curve"
    tests/cortex-m4/build $curve build/lib/generate_$curve build/cortex-m4
  done
  ELLIG_CORTEX_M4=build/cortex-m4 python3 -B -m unittest discover tests/cortex-m4
}

step_package() {
  require dpkg-dev file lintian
  build build ellig ellig_shared
  tests/tools/installed package
}

step_static() {
  variant static ellig
  tests/tools/installed static
}

step_reproducible() {
  require dpkg-dev file git
  tests/tools/reproducible
}

step_clone() {
  require git make
  tests/tools/installed clone
}

step_python() {
  require git ccache python3-venv
  tests/tools/installed python
}

# The README's two commands and the constant-time check, with newer compilers and libraries, and warnings as errors.
step_debian13() {
  require git
  # shellcheck disable=SC2016  # the inner shell expands it
  tests/tools/debian13 env CXXFLAGS=-Werror sh -ec 'packaging/run --help >/dev/null
    tests/run
    tests/run ct gcc clang
    cmake --preset clang --log-level=WARNING
    cmake --build build/clang --parallel "$(nproc)"
    ctest --test-dir build/clang --parallel "$(nproc)" --output-on-failure --label-exclude slow'
}
