#pragma once

// Prevents a command from overwriting a file that it reads. Files are compared by device and inode. Every
// reader and every cache key passes through input_file.h, which declares the input, so no command lists its
// inputs.

#include <string>

namespace loewner {

/// Throws a WriteError if `path` is not writable. The declaration lasts until the process exits.
void declareOutputFile(const std::string& path);

/// Throws a UsageError if `path`, or the archive that contains it, is a declared output.
void declareInputFile(const std::string& path);

/// Throws the error of declareInputFile again if `path` is that output, since a caller may have handled it.
void requireNoInputConflict(const std::string& path);

} // namespace loewner
