#include "core/catalogue/catalogue.h"

#include "core/base/input_file.h"
#include "core/base/json.h"

#include <QLocale>
#include <QStandardPaths>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

RemoteFile readRemoteFile(const json::Reader& file) {
    std::optional<RemoteArchiveMember> member;
    if (file["member"].isPresent()) {
        member = {file["member"]["file"].getString(), file["member"]["sha256"].getStrings()};
    }
    return {.name = file["file"].getString(),
            .url = file["url"].getString(),
            .byteCount = static_cast<std::uint64_t>(file["bytes"].getNumber()),
            .sha256 = file["sha256"].getString(),
            .member = std::move(member)};
}

CatalogueItem readCatalogueItem(const json::Reader& item) {
    return {.name = item["name"].getString(),
            .title = item["title"].getString(),
            .credit = item["credit"].getString(),
            .license = item["licence"].getString(),
            .files = item["files"].readElements(readRemoteFile)};
}

} // namespace

std::string CatalogueItem::formatSize() const {
    qint64 byteCount = 0;
    for (const RemoteFile& file : files) {
        byteCount += static_cast<qint64>(file.byteCount);
    }
    return QLocale::c().formattedDataSize(byteCount, 0, QLocale::DataSizeSIFormat).toStdString();
}

bool CatalogueItem::isDownloaded(const std::string& directory) const {
    return std::ranges::all_of(
        files, [&](const RemoteFile& file) { return getFileInfo(directory + "/" + file.name).exists(); });
}

const std::vector<CatalogueItem>& getCatalogue() {
    static const std::vector<CatalogueItem> items =
        json::readResource("catalogue.json")["items"].readElements(readCatalogueItem);
    return items;
}

std::string getDataDirectory() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
           "/loewner/data";
}

std::string formatDownloadHint(const std::string& fileName, const std::string& directory) {
    for (const CatalogueItem& item : getCatalogue()) {
        if (std::ranges::contains(item.files, fileName, &RemoteFile::name)) {
            return std::format("Fetch it with Data → Get data, or with “loewner data get {}”.", item.name);
        }
    }
    return std::format("It is not in the catalogue: get it from its authors, and save it in {}.", directory);
}

} // namespace loewner
