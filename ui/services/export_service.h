#pragma once

#include "ui/render/figure.h"

#include <QImage>
#include <QObject>

#include <functional>

namespace loewner {

class Document;
class JobRunner;
class Notifier;

/// Sends results to files and to the clipboard, and posts the outcome as a notification.
class ExportService : public QObject {
    Q_OBJECT

public:
    ExportService(const Document& document, JobRunner& jobRunner, Notifier& notifier)
        : document_(document), jobRunner_(jobRunner), notifier_(notifier) {}

    /// Calls `renderContent` and writes the file in the background. The job cannot be cancelled, and
    /// completes even if the window closes.
    void exportFile(const std::string& path, std::function<std::string()> renderContent);
    /// Calls `renderImage` in the background.
    void copyImageToClipboard(std::function<QImage()> renderImage);
    /// The suffix of `path` selects the format. Only a failure is posted.
    void exportTable(const ResultTable& table, const std::string& path);
    /// Asks the window to open its export dialog.
    void requestFigureExport(const Figure& figure);

signals:
    void figureExportRequested(const loewner::Figure& figure);

private:
    /// Posts an error and returns false if `path` is the project's file or one of its data files.
    bool validateOutputPath(const std::string& path);

    const Document& document_;
    JobRunner& jobRunner_;
    Notifier& notifier_;
};

} // namespace loewner
