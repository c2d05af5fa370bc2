#include "core/report/catalogue_report.h"

#include "core/base/json.h"

#include <format>

namespace loewner {

ResultTable buildCatalogueTable(std::span<const CatalogueItem> items, const std::string& directory) {
    ResultTable table{.header = {"name", "size", "licence", "downloaded", "content"},
                      .notes = {"Download directory: " + directory}};
    for (const CatalogueItem& item : items) {
        table.rows.push_back({item.name, item.formatSize(), item.license,
                              item.isDownloaded(directory) ? "yes" : "no", item.title});
    }
    return table;
}

QJsonObject buildCatalogueJson(std::span<const CatalogueItem> items, const std::string& directory) {
    QJsonArray array;
    for (const CatalogueItem& item : items) {
        array.append(QJsonObject{{"name", json::toJson(item.name)},
                                 {"size", json::toJson(item.formatSize())},
                                 {"licence", json::toJson(item.license)},
                                 {"here", item.isDownloaded(directory)}});
    }
    return {{"items", array}, {"folder", json::toJson(directory)}};
}

std::string formatCatalogueItem(const CatalogueItem& item) {
    return std::format("{} ({}): {}, licence {}", item.title, item.credit, item.formatSize(), item.license);
}

} // namespace loewner
