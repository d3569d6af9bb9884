#pragma once

namespace sheaf {

#if defined(__x86_64__) && defined(__GNUC__) && defined(__ELF__)
template <class Body>
[[gnu::target("avx2"), gnu::flatten]] auto runWithAvx2(const Body& body) {
    return body();
}

/// Runs `body`, for the few that decide the speed of a frame: where the processor has AVX2, as a second copy that is
/// compiled for it with all that it calls. Both give the same results.
template <class Body>
auto hotLoop(const Body& body) {
    return __builtin_cpu_supports("avx2") ? runWithAvx2(body) : body();
}
#else
template <class Body>
auto hotLoop(const Body& body) {
    return body();
}
#endif

} // namespace sheaf
