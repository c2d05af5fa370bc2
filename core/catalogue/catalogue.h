#pragma once

// The downloadable public data sets, as listed in resources/catalogue.json.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace loewner {

/// A file in an archive that mirrors have repacked.
struct RemoteArchiveMember {
    std::string name;
    /// The SHA-256 of each known version.
    std::vector<std::string> sha256s;
};

struct RemoteFile {
    std::string name;
    std::string url;
    std::uint64_t byteCount = 0;
    std::string sha256;
    /// If set, any archive in which this member has one of its hashes is a copy of the file.
    std::optional<RemoteArchiveMember> member;
};

struct CatalogueItem {
    std::string name;
    std::string title;
    std::string credit;
    std::string license;
    std::vector<RemoteFile> files;

    /// The total size of the files: "862 MB".
    std::string formatSize() const;
    bool isDownloaded(const std::string& directory) const;
};

const std::vector<CatalogueItem>& getCatalogue();

/// The default directory for downloads.
std::string getDataDirectory();

/// A sentence that tells the user how to obtain `fileName`.
std::string formatDownloadHint(const std::string& fileName, const std::string& directory);

} // namespace loewner
