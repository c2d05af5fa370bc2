#include "core/base/json.h"

#include "core/base/error.h"

#include <QFile>
#include <QJsonDocument>

namespace loewner::json {
namespace {

std::string_view getJsonTypeName(QJsonValue::Type type) {
    switch (type) {
    case QJsonValue::Null:
        return "null";
    case QJsonValue::Bool:
        return "a boolean";
    case QJsonValue::Double:
        return "a number";
    case QJsonValue::String:
        return "a string";
    case QJsonValue::Array:
        return "an array";
    case QJsonValue::Object:
        return "an object";
    case QJsonValue::Undefined:
        break;
    }
    return "no value";
}

QString decodeUtf8(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

} // namespace

Reader::Reader(QJsonValue value, std::string keyPath)
    : value_(std::move(value)), keyPath_(std::move(keyPath)) {}

Reader Reader::operator[](std::string_view key) const {
    return Reader(requireType(QJsonValue::Object)[decodeUtf8(key)],
                  std::format("{}{}{}", keyPath_, keyPath_.empty() ? "" : ".", key));
}

Reader Reader::omitMember(std::string_view key) const {
    QJsonObject object = requireType(QJsonValue::Object).toObject();
    object.remove(decodeUtf8(key));
    return Reader(object, keyPath_);
}

bool Reader::getBool() const {
    return requireType(QJsonValue::Bool).toBool();
}

double Reader::getNumber() const {
    return requireType(QJsonValue::Double).toDouble();
}

std::string Reader::getString() const {
    return requireType(QJsonValue::String).toString().toStdString();
}

std::vector<double> Reader::getNumbers() const {
    return readElements(&Reader::getNumber);
}

std::vector<std::string> Reader::getStrings() const {
    return readElements(&Reader::getString);
}

std::vector<Reader> Reader::getElements() const {
    const QJsonArray array = requireType(QJsonValue::Array).toArray();
    std::vector<Reader> elements;
    elements.reserve(array.size());
    for (qsizetype index = 0; index < array.size(); ++index) {
        elements.emplace_back(array[index], std::format("{}[{}]", keyPath_, index));
    }
    return elements;
}

std::vector<std::pair<std::string, Reader>> Reader::getMembers() const {
    std::vector<std::pair<std::string, Reader>> members;
    for (const QString& key : requireType(QJsonValue::Object).toObject().keys()) {
        const std::string name = key.toStdString();
        members.emplace_back(name, (*this)[name]);
    }
    return members;
}

void Reader::throwError(std::string_view cause) const {
    if (keyPath_.empty()) {
        throw Error("Top-level JSON value: {}.", cause);
    }
    throw Error("Key \"{}\": {}.", keyPath_, cause);
}

const QJsonValue& Reader::requireType(QJsonValue::Type expectedType) const {
    if (value_.type() != expectedType) {
        throwError(std::format("expected {}, found {}", getJsonTypeName(expectedType),
                               getJsonTypeName(value_.type())));
    }
    return value_;
}

Reader parseDocument(std::string_view text) {
    const QByteArray bytes(text.data(), std::ssize(text));
    QJsonParseError parseError;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &parseError);
    if (parseError.error != QJsonParseError::NoError) {
        throw Error("Invalid JSON on line {}: {}.", bytes.left(parseError.offset).count('\n') + 1,
                    parseError.errorString().toStdString());
    }
    return Reader(document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object()));
}

Reader readResource(const std::string& name) {
    QFile file(":/" + QString::fromStdString(name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error("Cannot read the resource {}: {}.", name, file.errorString().toStdString());
    }
    return parseDocument(file.readAll().toStdString());
}

ParameterValues getParameterValues(const Reader& object) {
    ParameterValues values;
    for (const auto& [name, member] : object.getMembers()) {
        values.setText(name, member.getString());
    }
    return values;
}

QJsonValue toJson(std::string_view text) {
    return decodeUtf8(text);
}

QJsonValue toJson(std::optional<double> number) {
    return number ? QJsonValue(*number) : QJsonValue();
}

QJsonObject toJson(const ParameterValues& values) {
    QJsonObject object;
    for (const auto& [name, text] : values.getEntries()) {
        object[decodeUtf8(name)] = toJson(text);
    }
    return object;
}

} // namespace loewner::json
