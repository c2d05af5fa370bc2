#pragma once

// Strict reading of the program's JSON files, and conversions for writing them.

#include "core/base/parameter_values.h"

#include <QJsonArray>
#include <QJsonObject>

#include <optional>

namespace loewner::json {

/// A JSON value and its key path. A getter throws an Error if the value is absent or has another type:
/// `Key "steps[2].title": expected a string, found a number.`
class Reader {
public:
    /// `keyPath` is empty for the root of a document.
    explicit Reader(QJsonValue value, std::string keyPath = {});

    /// A member of this object. The member may be absent.
    Reader operator[](std::string_view key) const;
    /// This object without one member.
    Reader omitMember(std::string_view key) const;

    /// False for an absent member, and true for null.
    bool isPresent() const { return !value_.isUndefined(); }
    /// Unchecked access, for a value that may have several types.
    const QJsonValue& getValue() const { return value_; }

    bool getBool() const;
    double getNumber() const;
    std::string getString() const;
    std::vector<double> getNumbers() const;
    std::vector<std::string> getStrings() const;
    /// The elements of this array.
    std::vector<Reader> getElements() const;
    /// The members of this object, sorted by key.
    std::vector<std::pair<std::string, Reader>> getMembers() const;

    /// `readElement(const Reader&)` of each element of this array.
    template <typename ReadElement>
    auto readElements(const ReadElement& readElement) const {
        std::vector<std::invoke_result_t<const ReadElement&, const Reader&>> results;
        for (const Reader& element : getElements()) {
            results.push_back(std::invoke(readElement, element));
        }
        return results;
    }

    /// Throws an Error of the form `Key "version": CAUSE.`
    [[noreturn]] void throwError(std::string_view cause) const;

private:
    const QJsonValue& requireType(QJsonValue::Type expectedType) const;

    QJsonValue value_;
    std::string keyPath_;
};

/// A syntax error is an Error that gives the line number. Every message of this file is a whole sentence.
Reader parseDocument(std::string_view text);
/// Parses a compiled-in resource, such as "examples/pets.json".
Reader readResource(const std::string& name);

/// Reads an object whose members are all strings.
ParameterValues getParameterValues(const Reader& object);

QJsonValue toJson(std::string_view text);
/// An undefined number is null.
QJsonValue toJson(std::optional<double> number);
QJsonObject toJson(const ParameterValues& values);

template <typename Element>
QJsonArray toJson(const std::vector<Element>& elements) {
    QJsonArray array;
    for (const Element& element : elements) {
        array.append(toJson(element));
    }
    return array;
}

inline QJsonValue countToJson(std::size_t count) {
    return static_cast<qint64>(count);
}

} // namespace loewner::json
