#pragma once

#include "ui/render/page.h"
#include "ui/services/job_runner.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QListWidget;

namespace loewner {

class Document;
class ExportService;
class ModelLoader;
class Notifier;
class PageOptionsForm;
class WindowContext;

/// Exports a figure, alone or as the last panel after saved figures, and previews the page. Deletes itself
/// when it closes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(WindowContext& context, Figure figure, QWidget* parent);

    /// The suffix of `path` selects the format. The dialog displays the outcome.
    void exportToFile(const std::string& path);

private:
    QLayout* createOptionsColumn();
    QLayout* createButtonRow();

    /// Throws an Error if a parameter is invalid or the panels are not built yet.
    PageOptions getPageOptions() const;
    std::vector<FigureSpec> getCheckedPanelSpecs() const;
    void buildPageFigures();
    void updatePreview();
    void startPreviewJob(const PageOptions& page, QSizeF pageSizeMm);

    void promptAndExportFile();
    void copyImage();
    // These return a status message.
    QString copyCommand();
    QString saveInProject();

    /// Displays the message that `action` returns, or its error. Returns true if it did not throw.
    bool runAndShowStatus(const std::function<QString()>& action);
    void showStatus(const QString& text, bool isError);

    Document& document_;
    const ModelLoader& modelLoader_;
    Notifier& notifier_;
    ExportService& exportService_;
    Figure figure_;
    /// The panels of the checked saved figures, followed by figure_. Empty while they are being built.
    std::vector<Figure> pageFigures_;
    std::string provenanceDescription_;
    PageOptionsForm* pageOptionsForm_;
    QListWidget* savedFigureList_;
    QLabel* previewLabel_;
    QLabel* statusLabel_;
    QTimer previewTimer_;
    LatestJobHandle buildJob_;
    LatestJobHandle previewJob_;
};

} // namespace loewner
