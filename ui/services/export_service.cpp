#include "ui/services/export_service.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/formats/table_format.h"
#include "ui/render/figure.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/job_runner.h"
#include "ui/services/notifier.h"

#include <QClipboard>
#include <QGuiApplication>

namespace loewner {

void ExportService::exportFile(const std::string& path, std::function<std::string()> renderContent) {
    if (!validateOutputPath(path)) {
        return;
    }
    jobRunner_.runUncancellable(
        [this, path, renderContent = std::move(renderContent)](const JobContext& context) {
            writeFile(path, renderContent());
            context.postToGuiThread([this, path] { notifier_.postMessage("Wrote " + toQString(path)); });
        },
        notifier_.createFailureHandler());
}

void ExportService::copyImageToClipboard(std::function<QImage()> renderImage) {
    jobRunner_.runUncancellable(
        [this, renderImage = std::move(renderImage)](const JobContext& context) {
            context.postToGuiThread([this, image = renderImage()] {
                QGuiApplication::clipboard()->setImage(image);
                notifier_.postMessage("Copied the image to the clipboard.");
            });
        },
        notifier_.createFailureHandler());
}

void ExportService::exportTable(const ResultTable& table, const std::string& path) {
    if (validateOutputPath(path)) {
        notifier_.runAndReportErrors([&] { writeTable(table, path); });
    }
}

void ExportService::requestFigureExport(const Figure& figure) {
    emit figureExportRequested(figure);
}

bool ExportService::validateOutputPath(const std::string& path) {
    return notifier_.runAndReportErrors([&] {
        if (document_.isProjectFile(path)) {
            throw Error("Cannot write {}: it is the open project. Choose another name.", path);
        }
        document_.requireNotDataFile(path);
    });
}

} // namespace loewner
