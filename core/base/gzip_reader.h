#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct gzFile_s; // NOLINT(readability-identifier-naming): zlib defines this name.

namespace loewner {

/// Decompresses with zlib, which verifies the CRC and the length of each gzip member. libarchive does not.
class GzipReader {
public:
    explicit GzipReader(const std::string& path);

    /// False also if the file cannot be opened.
    bool isGzipFile() const;

    /// The next block, valid until the next call. Empty at the end of the file, or after an error.
    std::span<const char> readBlock();

    /// Empty if there has been no error.
    std::string getError() const;

    /// The number of compressed bytes consumed.
    std::int64_t getOffset() const;

private:
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    std::vector<char> block_;
};

} // namespace loewner
