#pragma once

#include <sheaf/core/error.hpp>
#include <sheaf/core/math.hpp>

#if SHEAF_CATCH_VERSION >= 3
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <initializer_list>
#include <string>
#include <string_view>

template <glm::length_t Length, class T>
struct Catch::StringMaker<glm::vec<Length, T>> {
    static std::string convert(const glm::vec<Length, T>& vector) {
        std::string text;
        for (int i = 0; i < Length; ++i) text += (i == 0 ? "(" : ", ") + std::to_string(vector[i]);
        return text + ")";
    }
};

namespace sheaf::test {

/// `CHECK(vector == Near(glm::vec3(1, 2, 3)))` compares each component within a tolerance.
template <class Vector>
struct Near {
    explicit Near(const Vector& value, double within = 1e-4) : expected(value), tolerance(within) {}

    friend bool operator==(const Vector& actual, const Near& other) {
        for (int i = 0; i < Vector::length(); ++i)
            if (!(std::abs(static_cast<double>(actual[i] - other.expected[i])) <= other.tolerance)) return false;
        return true;
    }
    friend std::ostream& operator<<(std::ostream& out, const Near& other) {
        return out << Catch::StringMaker<Vector>::convert(other.expected) << " within " << other.tolerance;
    }

    Vector expected;
    double tolerance;
};

/// Checks that `action` throws an `Error` with this code, whose message has each of `words`.
template <class Action>
void checkError(const Action& action, ErrorCode code, std::initializer_list<std::string_view> words = {}) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        const std::string message = error.what();
        CAPTURE(message);
        CHECK(error.code() == code);
        for (const std::string_view word : words) {
            CAPTURE(word);
            CHECK(message.find(word) != std::string::npos);
        }
        return;
    }
    FAIL_CHECK("no error was thrown");
}

} // namespace sheaf::test
