#pragma once

// The limits on input, as documented in docs/data.md.

#include <cstdint>

namespace loewner::limits {

constexpr std::uint64_t maxWordCount = 10'000'000;
constexpr std::uint64_t maxDimensionCount = 4096;
constexpr std::uint64_t maxLineBytes = 1 << 20;
/// The decompressed size of a vector file, which is streamed.
constexpr std::uint64_t maxUnpackedBytes = 64ULL << 30;
/// The decompressed size of any other file, which is read into memory.
constexpr std::uint64_t maxTextBytes = 256 << 20;
/// Decompressed size / compressed size. It applies only above `maxTextBytes`.
constexpr std::uint64_t maxCompressionRatio = 100;
constexpr std::uint64_t maxTableCellCount = 30'000'000;
constexpr std::uint64_t maxPhraseTokenCount = 60;

} // namespace loewner::limits
