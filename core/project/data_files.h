#pragma once

// The data files that a project references: their paths and hashes.

#include "core/project/project.h"

#include <set>

namespace loewner {

/// Replaces each path of a data file or directory by `transform(path)`.
Project transformPaths(Project project, const std::function<std::string(const std::string&)>& transform);

/// The paths of the data files and directories that `project` references.
std::set<std::string> getDataPaths(const Project& project);

/// Null unless `path` is a file, an archive member or a WordNet directory.
std::optional<std::string> findFileHash(const std::string& path);

/// Adds a hash for each readable data file that has none, and removes the hashes of unreferenced files.
Project updateFileHashes(Project project);

struct StaleFile {
    std::string path;
    /// If false, the file exists and its hash differs from the stored one.
    bool isMissing = false;
};

std::vector<StaleFile> findStaleFiles(const Project& project);

/// Replaces `oldPath` by `newPath` and discards the stored hash.
Project relinkFile(Project project, const std::string& oldPath, const std::string& newPath);

} // namespace loewner
