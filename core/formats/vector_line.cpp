#include "core/formats/vector_line.h"

#include "core/base/text.h"

#include <QByteArray>

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {
namespace {

/// The fast path: finite numbers that are each preceded by one space. Returns false for any other text.
bool parseSpaceSeparatedValues(std::string_view text, std::span<float> values) {
    const char* cursor = text.data();
    const char* end = text.data() + text.size();
    for (float& value : values) {
        if (cursor == end || *cursor != ' ') {
            return false;
        }
        const auto [valueEnd, error] = std::from_chars(cursor + 1, end, value);
        if (error != std::errc() || !std::isfinite(value)) {
            return false;
        }
        cursor = valueEnd;
    }
    return trimWhitespace({cursor, end}).empty();
}

std::expected<void, std::string> parseVectorField(const std::string& field, float& value) {
    constexpr std::size_t maxQuotedByteCount = 40;
    const double number = parseVectorValue(field).value_or(NAN);
    if (!std::isfinite(number) || std::abs(number) > std::numeric_limits<float>::max()) {
        return std::unexpected(std::format("has the value “{}”, which is not a finite number",
                                           field.substr(0, maxQuotedByteCount)));
    }
    value = static_cast<float>(number);
    return {};
}

std::expected<std::string, std::string> parseVectorColumns(Cells fields, const VectorColumns& columns,
                                                           std::span<float> values) {
    const std::size_t otherFieldCount = columns.fieldCount - values.size();
    if (fields.size() <= columns.valueIndices.back() || fields.size() > columns.fieldCount) {
        return std::unexpected(std::format("has {} of {} values",
                                           std::max(fields.size(), otherFieldCount) - otherFieldCount,
                                           values.size()));
    }
    for (auto [value, fieldIndex] : std::views::zip(values, columns.valueIndices)) {
        if (const auto result = parseVectorField(fields[fieldIndex], value); !result) {
            return std::unexpected(result.error());
        }
    }
    fields.resize(columns.fieldCount);
    return columns.wordIndex ? std::move(fields[*columns.wordIndex]) : "";
}

/// The last fields are the vector. The others are the token, which may contain spaces: "at home 3 4".
std::expected<std::string, std::string> parseTokenAndValues(const Cells& fields, std::span<float> values) {
    const std::size_t valueCount = std::max<std::size_t>(fields.size(), 1) - 1;
    const bool hasExtraValues =
        valueCount > values.size() && countTrailingNumbers(fields) == valueCount && !isVectorValue(fields[0]);
    if (valueCount < values.size() || hasExtraValues) {
        return std::unexpected(std::format("has {} of {} values", valueCount, values.size()));
    }
    const std::size_t tokenFieldCount = fields.size() - values.size();
    for (auto [value, field] : std::views::zip(values, std::span(fields).subspan(tokenFieldCount))) {
        if (const auto result = parseVectorField(field, value); !result) {
            return std::unexpected(result.error());
        }
    }
    return joinStrings(std::span(fields).first(tokenFieldCount), " ");
}

} // namespace

bool isBlankVectorLine(std::string_view line) {
    return line.find_first_not_of(" \t\r,;") == std::string_view::npos;
}

Cells splitVectorLine(std::string_view line, VectorLineSyntax syntax) {
    if (syntax.hasQuotedFields && line.contains(R"(\")")) {
        // R escapes a quote with a backslash, where CSV doubles it.
        return splitCells(QByteArray(line.data(), std::ssize(line)).replace(R"(\")", R"("")").toStdString(),
                          syntax.separator);
    }
    if (syntax.separator != ' ' || syntax.hasQuotedFields) {
        return splitCells(line, syntax.separator);
    }
    const std::vector<std::string_view> fields = splitText(line, " \t\r");
    return {fields.begin(), fields.end()};
}

std::optional<double> parseVectorValue(std::string field) {
    constexpr std::string_view unicodeMinus = "−";
    if (field.starts_with(unicodeMinus)) {
        field.replace(0, unicodeMinus.size(), "-");
    }
    std::ranges::replace(field, ',', '.');
    const char* first = field.data() + (field.starts_with('+') ? 1 : 0);
    const char* last = field.data() + field.size();
    double value = INFINITY;
    const auto [end, error] = std::from_chars(first, last, value);
    return error != std::errc::invalid_argument && end == last ? std::optional(value) : std::nullopt;
}

bool isVectorValue(const std::string& field) {
    return parseVectorValue(field).has_value();
}

std::size_t countTrailingNumbers(const Cells& fields) {
    std::size_t count = 0;
    while (count + 1 < fields.size() && isVectorValue(fields[fields.size() - 1 - count])) {
        ++count;
    }
    return count;
}

std::expected<std::string, std::string> parseVectorLine(std::string_view line, const VectorFileLayout& layout,
                                                        std::span<float> values) {
    if (layout.columns) {
        return parseVectorColumns(splitVectorLine(line, layout.syntax), *layout.columns, values);
    }
    const std::size_t tokenEnd = line.find(' ');
    if (tokenEnd > 0 && tokenEnd < line.size() && !line.substr(0, tokenEnd).contains('\t') &&
        parseSpaceSeparatedValues(line.substr(tokenEnd), values)) {
        return std::string(line.substr(0, tokenEnd));
    }
    return parseTokenAndValues(splitVectorLine(line, layout.syntax), values);
}

} // namespace loewner
