#include "ui/shell/export_dialog.h"

#include "core/base/error.h"
#include "ui/figures/export_command.h"
#include "ui/figures/figure_builder.h"
#include "ui/render/figure_format.h"
#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"
#include "ui/services/window_context.h"
#include "ui/shell/page_options_form.h"
#include "ui/widgets/widget_factory.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QRegularExpression>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

constexpr QSize exportPreviewSize(560, 420);

/// "compare-dog-cat"
std::string formatFigureFileStem(const FigureSpec& spec) {
    constexpr int maxStemLength = 60;
    static const QRegularExpression nonAlphanumeric(R"([^\p{L}\p{N}]+)");
    QString stem = toQString(spec.kind);
    for (const std::string& argument : spec.arguments) {
        stem += "-" + toQString(argument);
    }
    return stem.replace(nonAlphanumeric, "-").left(maxStemLength).toStdString();
}

/// The first of STEM.pdf, STEM-2.pdf, STEM-3.pdf, … that no saved figure has.
std::string findUnusedFigureName(std::span<const SavedFigure> savedFigures, const std::string& stem) {
    std::string name = stem + ".pdf";
    for (int number = 2; std::ranges::contains(savedFigures, name, &SavedFigure::name); ++number) {
        name = std::format("{}-{}.pdf", stem, number);
    }
    return name;
}

} // namespace

ExportDialog::ExportDialog(WindowContext& context, Figure figure, QWidget* parent)
    : QDialog(parent), document_(context.getDocument()), modelLoader_(context.getModelLoader()),
      notifier_(context.getNotifier()), exportService_(context.getExportService()),
      figure_(std::move(figure)), pageOptionsForm_(new PageOptionsForm), savedFigureList_(new QListWidget),
      previewLabel_(createLabel()), statusLabel_(createParagraph("", LabelStyle::Muted)),
      buildJob_(context.getJobRunner()), previewJob_(context.getJobRunner()) {
    constexpr int previewDelayMs = 150;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Export figure");
    previewLabel_->setObjectName("preview");
    previewLabel_->setFixedSize(exportPreviewSize + QSize(20, 20));
    previewLabel_->setAlignment(Qt::AlignCenter);
    previewLabel_->setStyleSheet("background: #8a909b; border-radius: 6px");
    statusLabel_->setObjectName("status");
    setLayout(createColumn(
        {createRow({previewLabel_, createOptionsColumn()}), statusLabel_, createButtonRow()}, 14));

    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(previewDelayMs);
    previewTimer_.callOnTimeout(this, &ExportDialog::updatePreview);
    connect(pageOptionsForm_, &PageOptionsForm::parametersChanged, this, [this] { previewTimer_.start(); });
    connect(savedFigureList_, &QListWidget::itemChanged, this, &ExportDialog::buildPageFigures);
    connect(&notifier_, &Notifier::notificationPosted, this, [this](const Notification& notification) {
        showStatus(notification.text, notification.isError);
    });
    buildPageFigures();
}

QLayout* ExportDialog::createOptionsColumn() {
    savedFigureList_->setObjectName("Panels");
    savedFigureList_->setAccessibleName("Saved figures to combine with");
    for (const SavedFigure& savedFigure : document_.getProject().figures) {
        (new QListWidgetItem(toQString(savedFigure.name), savedFigureList_))->setCheckState(Qt::Unchecked);
    }
    const QString hint =
        savedFigureList_->count() > 0
            ? "Select saved figures to combine as panels (a), (b), (c):"
            : "To combine panels (a), (b), save one figure in the project, then export the next.";
    return createColumn({pageOptionsForm_, createParagraph(hint, LabelStyle::Muted), {savedFigureList_, 1}});
}

QLayout* ExportDialog::createButtonRow() {
    return createRow({
        createButton("Save in project", [this] { runAndShowStatus([this] { return saveInProject(); }); }),
        createButton("Copy as command", [this] { runAndShowStatus([this] { return copyCommand(); }); }),
        createButton("Copy image", [this] { copyImage(); }),
        {},
        createButton("Close", [this] { close(); }),
        createButton("Save…", [this] { promptAndExportFile(); }),
    });
}

PageOptions ExportDialog::getPageOptions() const {
    if (pageFigures_.empty()) {
        throw Error("The selected panels are not built yet.");
    }
    return pageOptionsForm_->getParameters().parse(PageOptions{.description = provenanceDescription_});
}

std::vector<FigureSpec> ExportDialog::getCheckedPanelSpecs() const {
    std::vector<FigureSpec> specs;
    for (int row = 0; row < savedFigureList_->count(); ++row) {
        const QListWidgetItem* item = savedFigureList_->item(row);
        for (const SavedFigure& savedFigure : document_.getProject().figures) {
            if (item->checkState() == Qt::Checked && item->text() == toQString(savedFigure.name)) {
                specs.append_range(savedFigure.panels);
            }
        }
    }
    return specs;
}

void ExportDialog::buildPageFigures() {
    const std::vector<FigureSpec> specs = getCheckedPanelSpecs();
    pageFigures_.clear();
    if (specs.empty()) {
        pageFigures_.push_back(figure_);
    }
    buildJob_.startJob(
        [this, specs, figure = figure_, model = modelLoader_.getModel()](const JobContext& context) {
            FigureBuilder figureBuilder(model);
            std::vector<Figure> figures = figureBuilder.buildFigures(specs, context);
            figures.push_back(figure);
            figureBuilder.addProvenance(figure.spec, context);
            context.postToGuiThread(
                [this, figures = std::move(figures), description = figureBuilder.getDescription()] {
                    pageFigures_ = figures;
                    provenanceDescription_ = description;
                    updatePreview();
                });
        },
        [this](const JobFailure& failure) { showStatus(failure.message, true); });
}

void ExportDialog::updatePreview() {
    previewTimer_.stop();
    previewJob_.stopJob();
    const bool isValid = runAndShowStatus([this] {
        const PageOptions page = getPageOptions();
        const QSizeF pageSizeMm = computePageSizeMm(pageFigures_, page);
        startPreviewJob(page, pageSizeMm);
        const QString warning = toQString(formatMissingGlyphWarning(pageFigures_, page));
        return QString("%1 × %2 mm").arg(pageSizeMm.width()).arg(pageSizeMm.height()) +
               (warning.isEmpty() ? "" : ". " + warning);
    });
    if (!isValid) {
        previewLabel_->clear();
    }
}

void ExportDialog::startPreviewJob(const PageOptions& page, QSizeF pageSizeMm) {
    const double pixelWidth =
        pageSizeMm.scaled(exportPreviewSize, Qt::KeepAspectRatio).width() * devicePixelRatioF();
    PageOptions previewPage = page;
    previewPage.dpi = std::max(1, static_cast<int>(pixelWidth / pageSizeMm.width() * mmPerInch));
    previewJob_.startJob(
        [this, figures = pageFigures_, previewPage](const JobContext& context) {
            context.postToGuiThread([this, image = renderImage(figures, previewPage)] {
                QPixmap pixmap = QPixmap::fromImage(image);
                pixmap.setDevicePixelRatio(devicePixelRatioF());
                previewLabel_->setPixmap(pixmap);
            });
        },
        [this](const JobFailure& failure) {
            previewLabel_->clear();
            showStatus(failure.message, true);
        });
}

void ExportDialog::promptAndExportFile() {
    const std::string path =
        promptForSavePath(this, "Export figure", toQString(formatFigureFileStem(figure_.spec)),
                          formatFileFilters(FigureFormat::getRegistry()));
    if (!path.empty()) {
        exportToFile(path);
    }
}

void ExportDialog::exportToFile(const std::string& path) {
    notifier_.runAndReportErrors([&] {
        exportService_.exportFile(path, [figures = pageFigures_, page = getPageOptions(), path] {
            return renderFile(figures, page, path);
        });
    });
}

void ExportDialog::copyImage() {
    notifier_.runAndReportErrors([this] {
        exportService_.copyImageToClipboard(
            [figures = pageFigures_, page = getPageOptions()] { return renderImage(figures, page); });
    });
}

QString ExportDialog::copyCommand() {
    constexpr int maxDisplayedLength = 300;
    if (pageFigures_.size() > 1) {
        throw Error("A page with several panels is exported from its project: click “Save in project”, save "
                    "the project, and run loewner export PROJECT -o DIRECTORY.");
    }
    const QString command = toQString(formatExportCommand(figure_.spec, pageOptionsForm_->getParameters(),
                                                          formatFigureFileStem(figure_.spec) + ".pdf"));
    QApplication::clipboard()->setText(command);
    return command.left(maxDisplayedLength);
}

QString ExportDialog::saveInProject() {
    // Throws if the page is invalid.
    getPageOptions();
    const std::string stem = pageFigures_.size() > 1 ? "panels" : formatFigureFileStem(figure_.spec);
    SavedFigure savedFigure{.name = findUnusedFigureName(document_.getProject().figures, stem),
                            .pageParameters = pageOptionsForm_->getParameters()};
    for (const Figure& figure : pageFigures_) {
        savedFigure.panels.push_back(figure.spec);
    }
    document_.editProject("Add " + toQString(savedFigure.name),
                          [&](Project& project) { project.figures.push_back(savedFigure); });
    return "Added to the project as " + toQString(savedFigure.name);
}

bool ExportDialog::runAndShowStatus(const std::function<QString()>& action) {
    try {
        showStatus(action(), false);
        return true;
    } catch (const std::exception& error) {
        showStatus(toQString(getErrorMessage(error)), true);
        return false;
    }
}

void ExportDialog::showStatus(const QString& text, bool isError) {
    // A pending preview would later replace this message with the page size.
    if (previewTimer_.isActive()) {
        updatePreview();
    }
    statusLabel_->setText(text);
    setLabelStyle(statusLabel_, isError ? LabelStyle::Warning : LabelStyle::Muted);
}

} // namespace loewner
