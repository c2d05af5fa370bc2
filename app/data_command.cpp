#include "app/command.h"
#include "app/terminal.h"
#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/catalogue/download.h"
#include "core/report/catalogue_report.h"

namespace loewner {
namespace {

void printCatalogue(bool printsJson) {
    if (printsJson) {
        printJson(buildCatalogueJson(getCatalogue(), getDataDirectory()));
    } else {
        printOutput(formatTableAsText(buildCatalogueTable(getCatalogue(), getDataDirectory())));
    }
}

void downloadCatalogueItem(const std::string& name) {
    const CatalogueItem& item = findEntryByName(getCatalogue(), name, "data set");
    printDiagnostic(formatCatalogueItem(item));
    for (const RemoteFile& file : item.files) {
        printOutput(downloadFile(file, getDataDirectory(), createTerminalContext()) + "\n");
    }
}

void runDataCommand(Invocation& invocation) {
    const std::string& action = invocation.arguments[0];
    const bool hasName = invocation.arguments.size() == 2;
    if (action == "list" && !hasName) {
        printCatalogue(invocation.isJsonRequested());
    } else if (action == "get" && hasName) {
        downloadCatalogueItem(invocation.arguments[1]);
    } else if (action == "clear-cache" && !hasName) {
        printOutput(std::format("Freed {} MB in {}\n", clearCache() >> 20, getCacheDirectory()));
    } else {
        throw UsageError("data: expected list, get NAME or clear-cache, found “{}”.",
                         joinStrings(invocation.arguments, " "));
    }
}

ArgumentChoices getDataActionChoices() {
    return {"Actions",
            {{.name = "list", .help = "List the public data sets"},
             {.name = "get", .help = "Download the data set NAME"},
             {.name = "clear-cache", .help = "Delete the cache"}}};
}

} // namespace

Command createDataCommand() {
    return {.name = "data",
            .arguments = {"list|get|clear-cache [NAME]", 1, 2},
            .summary = "Manage public data sets and the cache",
            .getFirstArgumentChoices = getDataActionChoices,
            .run = runDataCommand};
}

} // namespace loewner
