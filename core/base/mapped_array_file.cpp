// Layout: the arrays, each aligned; an index entry for each array; the entry count; a checksum of all these.
// The checksum is the hash of the hashes of fixed-size blocks, so that it can be verified in parallel.

#include "core/base/mapped_array_file.h"

#include "core/base/error.h"
#include "core/base/thread_pool.h"

#include <QBuffer>
#include <QFile>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace loewner {
namespace {

constexpr std::size_t mappedArrayAlignment = 16;
constexpr std::size_t checksumBlockBytes = 1 << 20;
constexpr std::uint64_t maxInMemoryFileBytes = 1ULL << 30;

template <typename Value>
std::uint64_t hashSpan(std::span<const Value> values) {
    return XXH3_64bits(values.data(), values.size_bytes());
}

/// Removes one value from the end of `bytes`, and returns it.
template <typename Value>
Value popTrailingValue(std::span<const std::byte>& bytes) {
    Value value;
    std::memcpy(&value, bytes.last(sizeof value).data(), sizeof value);
    bytes = bytes.first(bytes.size() - sizeof value);
    return value;
}

} // namespace

struct MappedArrayIndexEntry {
    std::array<char, 48> name{};
    std::uint64_t offset = 0;
    std::uint64_t byteCount = 0;
};

struct MappedArrayWriter::State {
    QIODevice& device;
    std::uint64_t maxByteCount;
    std::vector<MappedArrayIndexEntry> indexEntries;
    std::vector<std::byte> block;
    std::vector<std::uint64_t> blockHashes;
    std::uint64_t byteCount = 0;

    void flushBlock() {
        blockHashes.push_back(hashSpan<std::byte>(block));
        device.write(reinterpret_cast<const char*>(block.data()), std::ssize(block));
        block.clear();
    }

    void appendBytes(std::span<const std::byte> bytes) {
        byteCount += bytes.size();
        if (byteCount > maxByteCount) {
            throw Error("The data exceeds the in-memory limit of {} GB, and cannot be written to the cache "
                        "directory.",
                        maxByteCount >> 30);
        }
        while (!bytes.empty()) {
            if (block.size() == checksumBlockBytes) {
                flushBlock();
            }
            const auto chunk = bytes.first(std::min(bytes.size(), checksumBlockBytes - block.size()));
            block.insert(block.end(), chunk.begin(), chunk.end());
            bytes = bytes.subspan(chunk.size());
        }
    }
};

MappedArrayWriter::MappedArrayWriter(QIODevice& device, std::uint64_t maxByteCount)
    : state_(std::make_unique<State>(device, maxByteCount)) {}

MappedArrayWriter::~MappedArrayWriter() = default;

void MappedArrayWriter::writeBytes(const std::string& name, std::span<const std::byte> bytes) {
    std::vector<MappedArrayIndexEntry>& entries = state_->indexEntries;
    if (entries.empty() || name != entries.back().name.data()) {
        const std::size_t paddingBytes = mappedArrayAlignment - state_->byteCount % mappedArrayAlignment;
        state_->appendBytes(std::vector<std::byte>(paddingBytes));
        MappedArrayIndexEntry& entry =
            entries.emplace_back(MappedArrayIndexEntry{.offset = state_->byteCount});
        name.copy(entry.name.data(), entry.name.size() - 1);
    }
    entries.back().byteCount += bytes.size();
    state_->appendBytes(bytes);
}

void MappedArrayWriter::finish() {
    const std::uint64_t entryCount = state_->indexEntries.size();
    state_->appendBytes(std::as_bytes(std::span(state_->indexEntries)));
    state_->appendBytes(std::as_bytes(std::span(&entryCount, 1)));
    state_->flushBlock();
    const std::uint64_t checksum = hashSpan<std::uint64_t>(state_->blockHashes);
    state_->device.write(reinterpret_cast<const char*>(&checksum), sizeof checksum);
}

MappedArrayFile MappedArrayFile::buildInMemory(const Builder& build) {
    const auto bytes = std::make_shared<QByteArray>();
    QBuffer buffer(bytes.get());
    buffer.open(QIODevice::WriteOnly);
    MappedArrayWriter writer(buffer, maxInMemoryFileBytes);
    build(writer);
    writer.finish();
    return parseBytes(std::as_bytes(std::span(bytes->constData(), bytes->size())), bytes).value();
}

std::optional<MappedArrayFile> MappedArrayFile::mapFile(const std::string& path) {
    const auto file = std::make_shared<QFile>(QString::fromStdString(path));
    const uchar* address = file->open(QIODevice::ReadOnly) ? file->map(0, file->size()) : nullptr;
    return address ? parseBytes(std::as_bytes(std::span(address, file->size())), file) : std::nullopt;
}

std::optional<MappedArrayFile> MappedArrayFile::parseBytes(std::span<const std::byte> bytes,
                                                           std::shared_ptr<const void> owner) {
    if (bytes.size() < 2 * sizeof(std::uint64_t)) {
        return std::nullopt;
    }
    MappedArrayFile file;
    file.owner_ = std::move(owner);
    file.checksum_ = popTrailingValue<std::uint64_t>(bytes);
    std::vector<std::uint64_t> blockHashes((bytes.size() + checksumBlockBytes - 1) / checksumBlockBytes);
    parallelForChunks(bytes.size(), checksumBlockBytes, [&](std::size_t offset, std::size_t byteCount) {
        blockHashes[offset / checksumBlockBytes] = hashSpan(bytes.subspan(offset, byteCount));
    });
    if (hashSpan<std::uint64_t>(blockHashes) != file.checksum_) {
        return std::nullopt;
    }
    const auto entryCount = popTrailingValue<std::uint64_t>(bytes);
    for (std::uint64_t entryIndex = 0; entryIndex < entryCount; ++entryIndex) {
        const auto entry = popTrailingValue<MappedArrayIndexEntry>(bytes);
        file.arrays_[entry.name.data()] = bytes.subspan(entry.offset, entry.byteCount);
    }
    return file;
}

} // namespace loewner
