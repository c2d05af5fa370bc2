#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

class QIODevice;

namespace loewner {

/// Writes named arrays of trivially copyable values, in the layout that MappedArrayFile reads without
/// copying.
class MappedArrayWriter {
public:
    /// `device` must throw if a write fails, as that of writeFile does. Writing more than `maxByteCount`
    /// bytes is an Error.
    explicit MappedArrayWriter(QIODevice& device, std::uint64_t maxByteCount = UINT64_MAX);
    ~MappedArrayWriter();

    /// Starts an array, or appends to it if it was the last one written, so that large arrays can be
    /// streamed.
    template <typename Values>
    void write(const std::string& name, const Values& values) {
        writeBytes(name, std::as_bytes(std::span(values.data(), static_cast<std::size_t>(values.size()))));
    }

    template <typename Value>
    void writeValue(const std::string& name, const Value& value) {
        write(name, std::span(&value, 1));
    }

    /// Appends the index of arrays and the checksum.
    void finish();

private:
    void writeBytes(const std::string& name, std::span<const std::byte> bytes);

    struct State;
    std::unique_ptr<State> state_;
};

/// Named arrays in one immutable block of memory, which is usually a mapped cache file. Copies share it.
class MappedArrayFile {
public:
    using Builder = std::function<void(MappedArrayWriter&)>;

    static MappedArrayFile buildInMemory(const Builder& build);

    /// Returns nullopt if the file is missing, truncated or corrupt.
    static std::optional<MappedArrayFile> mapFile(const std::string& path);

    template <typename Value>
    std::span<const Value> getArray(const std::string& name) const {
        const std::span<const std::byte> bytes = arrays_.at(name);
        return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
    }

    template <typename Value>
    Value getValue(const std::string& name) const {
        return getArray<Value>(name).front();
    }

    std::string_view getText(const std::string& name) const {
        const std::span<const char> characters = getArray<char>(name);
        return {characters.data(), characters.size()};
    }

    /// A checksum of the content, for the cache keys of derived data.
    std::uint64_t getChecksum() const { return checksum_; }

private:
    static std::optional<MappedArrayFile> parseBytes(std::span<const std::byte> bytes,
                                                     std::shared_ptr<const void> owner);

    std::shared_ptr<const void> owner_;
    std::map<std::string, std::span<const std::byte>> arrays_;
    std::uint64_t checksum_ = 0;
};

} // namespace loewner
