#pragma once

#include "core/catalogue/catalogue.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

#include <span>

namespace loewner {

/// A row for each item, with whether it has been downloaded to `directory`.
ResultTable buildCatalogueTable(std::span<const CatalogueItem> items, const std::string& directory);
QJsonObject buildCatalogueJson(std::span<const CatalogueItem> items, const std::string& directory);

/// The title, credit, size and license in one line.
std::string formatCatalogueItem(const CatalogueItem& item);

} // namespace loewner
