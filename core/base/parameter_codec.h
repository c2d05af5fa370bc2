#pragma once

// Conversions between parameter values and their serialized text. Specialize ParameterCodec to add a type.
// `parse` throws a UsageError that names the option, and never receives empty text. `getChoices` is optional.

#include "core/base/parameter_descriptor.h"
#include "core/base/registry.h"
#include "core/base/text.h"

#include <array>
#include <optional>

namespace loewner {

bool parseFlagParameter(std::string_view text, const ParameterDescriptor& descriptor);
/// The bounds are the intersection of the descriptor's and [typeMinimum, typeMaximum].
double parseNumberParameter(std::string_view text, const ParameterDescriptor& descriptor, bool isInteger,
                            double typeMinimum, double typeMaximum);
/// The trimmed, non-empty elements. If `expectedCount` is given, any other count is a UsageError.
std::vector<std::string_view> splitListParameter(std::string_view text, const ParameterDescriptor& descriptor,
                                                 std::optional<std::size_t> expectedCount = std::nullopt);

template <typename Value>
struct ParameterCodec;

template <typename Value>
std::vector<ParameterChoice> getParameterChoices() {
    if constexpr (requires { ParameterCodec<Value>::getChoices(); }) {
        return ParameterCodec<Value>::getChoices();
    } else {
        return {};
    }
}

template <>
struct ParameterCodec<bool> {
    static bool parse(std::string_view text, const ParameterDescriptor& descriptor) {
        return parseFlagParameter(text, descriptor);
    }
    static std::string format(bool value, const ParameterDescriptor&) { return value ? "true" : ""; }
};

template <>
struct ParameterCodec<std::string> {
    static std::string parse(std::string_view text, const ParameterDescriptor&) { return std::string(text); }
    static std::string format(const std::string& value, const ParameterDescriptor&) { return value; }
};

template <typename Number>
    requires std::is_arithmetic_v<Number>
struct ParameterCodec<Number> {
    static Number parse(std::string_view text, const ParameterDescriptor& descriptor) {
        // 2^53 bounds the integers that a double represents exactly.
        constexpr double limit = std::is_integral_v<Number> ? 0x1p53 : std::numeric_limits<double>::max();
        using Limits = std::numeric_limits<Number>;
        return static_cast<Number>(
            parseNumberParameter(text, descriptor, std::is_integral_v<Number>,
                                 std::max(-limit, static_cast<double>(Limits::lowest())),
                                 std::min(limit, static_cast<double>(Limits::max()))));
    }
    static std::string format(Number value, const ParameterDescriptor&) {
        return formatExactNumber(static_cast<double>(value));
    }
};

/// The enumerators count from 0. `getEnumChoices(Enum)`, found by argument-dependent lookup, returns a choice
/// for each, in order.
template <typename Enum>
    requires std::is_enum_v<Enum>
struct ParameterCodec<Enum> {
    static std::vector<ParameterChoice> getChoices() { return getEnumChoices(Enum{}); }
    static Enum parse(std::string_view text, const ParameterDescriptor& descriptor) {
        const std::vector<ParameterChoice> choices = getChoices();
        return static_cast<Enum>(&findEntryByName(choices, text, "--" + descriptor.name + " value") -
                                 choices.data());
    }
    static std::string format(Enum value, const ParameterDescriptor&) {
        return getChoices().at(static_cast<std::size_t>(value)).name;
    }
};

/// A registry entry, which provides `static const Registry<Entry>& getRegistry()` and `formatHelp()`.
template <typename Entry>
struct ParameterCodec<std::shared_ptr<const Entry>> {
    static std::vector<ParameterChoice> getChoices() {
        std::vector<ParameterChoice> choices;
        for (const auto& entry : Entry::getRegistry().getEntries()) {
            choices.push_back({.name = std::string(entry->name), .help = entry->formatHelp()});
        }
        return choices;
    }
    static std::shared_ptr<const Entry> parse(std::string_view text, const ParameterDescriptor&) {
        return Entry::getRegistry().get(text);
    }
    static std::string format(const std::shared_ptr<const Entry>& entry, const ParameterDescriptor&) {
        return entry ? std::string(entry->name) : "";
    }
};

template <typename Value>
struct ParameterCodec<std::optional<Value>> {
    static std::vector<ParameterChoice> getChoices() { return getParameterChoices<Value>(); }
    static std::optional<Value> parse(std::string_view text, const ParameterDescriptor& descriptor) {
        return ParameterCodec<Value>::parse(text, descriptor);
    }
    static std::string format(const std::optional<Value>& value, const ParameterDescriptor& descriptor) {
        return value ? ParameterCodec<Value>::format(*value, descriptor) : "";
    }
};

template <typename Value>
struct ParameterCodec<std::vector<Value>> {
    static std::vector<ParameterChoice> getChoices() { return getParameterChoices<Value>(); }
    static std::vector<Value> parse(std::string_view text, const ParameterDescriptor& descriptor) {
        std::vector<Value> values;
        for (const std::string_view element : splitListParameter(text, descriptor)) {
            values.push_back(ParameterCodec<Value>::parse(element, descriptor));
        }
        return values;
    }
    static std::string format(std::span<const Value> values, const ParameterDescriptor& descriptor) {
        std::vector<std::string> elements;
        for (const Value& value : values) {
            elements.push_back(ParameterCodec<Value>::format(value, descriptor));
        }
        return joinStrings(elements, {&descriptor.separator, 1});
    }
};

template <typename Value, std::size_t Size>
struct ParameterCodec<std::array<Value, Size>> {
    static std::array<Value, Size> parse(std::string_view text, const ParameterDescriptor& descriptor) {
        std::array<Value, Size> values{};
        std::ranges::transform(splitListParameter(text, descriptor, Size), values.begin(), [&](auto element) {
            return ParameterCodec<Value>::parse(element, descriptor);
        });
        return values;
    }
    static std::string format(const std::array<Value, Size>& values, const ParameterDescriptor& descriptor) {
        return ParameterCodec<std::vector<Value>>::format(values, descriptor);
    }
};

} // namespace loewner
