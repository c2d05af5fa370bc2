#pragma once

// The disk cache of mapped array files, shared between processes.

#include "core/base/mapped_array_file.h"
#include "core/base/task_context.h"

namespace loewner {

struct CacheKey {
    /// The content type and its layout version, such as "wordnet-1". Increment the version when the layout
    /// changes.
    std::string formatId;
    /// Every input that the content depends on.
    std::string identity;
};

/// The cache entry for `key`, built first if it is missing or corrupt. One process builds while the others
/// wait. If the cache directory is not writable, the entry is built in memory.
MappedArrayFile getOrBuildCached(const CacheKey& key, const MappedArrayFile::Builder& build,
                                 const TaskContext& context = {});

std::string getCacheDirectory();

/// Returns the number of bytes freed.
std::uint64_t clearCache();

} // namespace loewner
