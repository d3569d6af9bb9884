#pragma once

#include "commands.hpp"

#include <CLI/CLI.hpp>

#include <cmath>

namespace sheaf::cli {

void addLoadingOptions(CLI::App& app, LoadRequest& loading);
void addRenderOptions(CLI::App& app, RenderRequest& request);
void addViewOptions(CLI::App& app, RenderRequest& request);
/// After parsing: throws for an option that the others leave with nothing to do.
void refuseIdleOptions(const CLI::App& app, const RenderRequest& request);

// In picture_options.cpp.
void addCameraOptions(CLI::App& app, CameraRequest& camera);
/// Only `render` has them, since they need a camera that rests.
void addLensOptions(CLI::App& app, RenderSettings& settings);
void addLightOptions(CLI::App& app, RenderRequest& request);
void addEnvironmentOptions(CLI::App& app, RenderRequest& request);
void addPictureOptions(CLI::App& app, RenderRequest& request);

// In drawing_options.cpp.
void addDrawingOptions(CLI::App& app, RenderRequest& request);
void addColorMapOptions(CLI::App& app, ColorRequest& colors);
void addTextOptions(CLI::App& app, TextRequest& text);
void addNodeOptions(CLI::App& app, NodeRequest& nodes);

/// The linear colour for `#RRGGBB`, and none for any other text.
[[nodiscard]] std::optional<glm::vec3> parseColor(std::string_view text);

/// Numbers with `separator` between them. Throws unless there are exactly `Count`, all finite.
template <std::size_t Count>
std::array<double, Count> parseNumbers(const std::string& option, const std::string& text, char separator = ',') {
    const std::vector<std::string> words = CLI::detail::split(text, separator);
    std::array<double, Count> numbers{};
    for (std::size_t i = 0; i < Count; ++i)
        if (words.size() != Count || !CLI::detail::lexical_cast(words[i], numbers[i]) || !std::isfinite(numbers[i]))
            throw CLI::ValidationError(
                option, "\"" + text + "\" is not " +
                            (Count == 1 ? "a number"
                                        : std::to_string(Count) + " numbers with '" + separator + "' between them"));
    return numbers;
}

/// An option whose text goes to `use`.
inline CLI::Option* addText(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                            const std::function<void(const std::string&)>& use) {
    return app.add_option_function<std::string>(name, use, help)->type_name(form);
}

template <std::size_t Count>
CLI::Option* addNumbers(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                        std::optional<std::array<double, Count>>& numbers) {
    return addText(app, name, form, help,
                   [name, &numbers](const auto& text) { numbers = parseNumbers<Count>(name, text); });
}

template <class Number>
Number withoutOptional(std::optional<Number>);
template <class Number>
Number withoutOptional(Number);

/// An option whose number, from `low` to `high`, goes to `use`.
template <class Number>
CLI::Option* addNumberWith(CLI::App& app, const std::string& name, const std::string& help, double low, double high,
                           const std::function<void(Number)>& use) {
    return addText(app, name, "NUMBER", help, [=](const auto& text) {
        const double value = parseNumbers<1>(name, text).front();
        if (value < low || value > high || (std::is_integral_v<Number> && value != std::floor(value)))
            throw CLI::ValidationError(name, text + " is not a usable value: " + help);
        use(static_cast<Number>(value));
    });
}

/// An option for a number, or an optional one, from `low` to `high`.
template <class Destination>
CLI::Option* addNumber(CLI::App& app, const std::string& name, const std::string& help, Destination& number, double low,
                       double high) {
    using Number = decltype(withoutOptional(number));
    return addNumberWith<Number>(app, name, help, low, high, [&number](Number value) { number = value; });
}

/// An option for an enumeration, or an optional one, whose values `names` lists in order.
template <class Choice>
CLI::Option* addChoice(CLI::App& app, const std::string& name, const std::string& help, Choice& choice,
                       const std::vector<std::string>& names) {
    return addText(app, name, CLI::detail::join(names, "|"), help, [=, &choice](const auto& text) {
        const auto found = std::ranges::find(names, CLI::detail::to_lower(text));
        if (found == names.end())
            throw CLI::ValidationError(name, "\"" + text + "\" is not one of " + CLI::detail::join(names, ", "));
        choice = static_cast<decltype(withoutOptional(choice))>(found - names.begin());
    });
}

} // namespace sheaf::cli
