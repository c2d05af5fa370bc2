#pragma once

#include "core/project/data_files.h"

namespace loewner {

/// The file from which a project was read, or to which it was last written.
struct ProjectOrigin {
    /// Empty if the project has no file.
    std::string path;
    /// computeProjectFileHash(path) at that time.
    std::string contentHash;
};

/// The hash of the file's bytes. Empty unless `path` is a readable regular file.
std::string computeProjectFileHash(const std::string& path);

/// Throws an Error for a malformed file or an unsupported format version. Returned paths are absolute.
Project readProject(const std::string& path);

/// Atomic. Data files are stored by their hash and their path relative to the directory of `path`, after
/// symbolic links are resolved. A recovery file also stores the `origin` of the project that it copies.
void writeProject(const Project& project, const std::string& path, const ProjectOrigin& origin = {});

/// The origin that a recovery file stores. Its path is empty if there is none.
ProjectOrigin readProjectOrigin(const std::string& recoveryPath);

/// The lessons that are compiled into the program, sorted by file name.
std::vector<Project> loadBuiltInLessons();

} // namespace loewner
