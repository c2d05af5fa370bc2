#include "core/base/gzip_reader.h"

#include <zlib.h>

#include <algorithm>

namespace loewner {
namespace {

constexpr unsigned gzipInputBufferBytes = 1 << 15;
/// At least twice gzipInputBufferBytes, so that zlib decompresses directly into the block.
constexpr unsigned gzipBlockBytes = 1 << 18;

} // namespace

GzipReader::GzipReader(const std::string& path) : file_(gzopen(path.c_str(), "rbe"), gzclose) {
    gzbuffer(file_.get(), gzipInputBufferBytes);
}

bool GzipReader::isGzipFile() const {
    return file_ && gzdirect(file_.get()) == 0;
}

std::span<const char> GzipReader::readBlock() {
    block_.resize(gzipBlockBytes);
    return std::span(block_).first(std::max(gzread(file_.get(), block_.data(), gzipBlockBytes), 0));
}

std::string GzipReader::getError() const {
    int status = Z_OK;
    const std::string message = gzerror(file_.get(), &status);
    // zlib's message begins with the path and ": ".
    const std::size_t separatorIndex = message.rfind(": ");
    return separatorIndex == std::string::npos ? message : message.substr(separatorIndex + 2);
}

std::int64_t GzipReader::getOffset() const {
    return gzoffset(file_.get());
}

} // namespace loewner
