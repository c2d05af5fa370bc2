#include "ui/shell/download_dialog.h"

#include "core/catalogue/download.h"
#include "ui/render/qt_text.h"
#include "ui/services/job_runner.h"
#include "ui/widgets/widget_factory.h"

#include <QAbstractButton>

#include <format>

namespace loewner {

/// One item: its description, its status, and a button that downloads or loads it.
class DownloadDialog::ItemRow : public QWidget {
public:
    ItemRow(DownloadDialog& dialog, JobRunner& jobRunner, CatalogueItem item, std::string dataDirectory)
        : dialog_(dialog), item_(std::move(item)), dataDirectory_(std::move(dataDirectory)),
          statusLabel_(createParagraph("", LabelStyle::Warning)),
          button_(createButton("", [this] { handleClick(); })), downloadJob_(jobRunner) {
        statusLabel_->setObjectName(toQString(item_.name + " status"));
        button_->setObjectName(toQString("get " + item_.name));
        const std::string details =
            std::format("{}. Licence: {}. {}.", item_.credit, item_.license, item_.formatSize());
        QBoxLayout* textColumn =
            createColumn({createParagraph(toQString(item_.title)),
                          createParagraph(toQString(details), LabelStyle::Muted), statusLabel_});
        textColumn->setSpacing(1);
        setLayout(createRow({{textColumn, 1}, button_}));
        updateStatus("");
    }

private:
    void handleClick() {
        if (!item_.isDownloaded(dataDirectory_)) {
            startDownload();
            return;
        }
        emit dialog_.loadRequested(dataDirectory_ + "/" + item_.files.front().name);
        dialog_.close();
    }

    void startDownload() {
        updateStatus("Downloading… The status bar shows the progress.");
        button_->setEnabled(false);
        downloadJob_.startJob(
            [this, files = item_.files, directory = dataDirectory_](const JobContext& context) {
                for (const RemoteFile& file : files) {
                    downloadFile(file, directory, context);
                }
                context.postToGuiThread([this] {
                    updateStatus("");
                    emit dialog_.downloadFinished();
                });
            },
            [this](const JobFailure& failure) { updateStatus(failure.message); });
    }

    void updateStatus(const QString& message) {
        statusLabel_->setText(message);
        statusLabel_->setVisible(!message.isEmpty());
        if (item_.isDownloaded(dataDirectory_)) {
            const bool isLoadable = item_.files.size() == 1;
            button_->setText(isLoadable ? "Use" : "Downloaded");
            button_->setEnabled(isLoadable);
        } else {
            button_->setText("Get " + toQString(item_.formatSize()));
            button_->setEnabled(true);
        }
    }

    DownloadDialog& dialog_;
    CatalogueItem item_;
    std::string dataDirectory_;
    QLabel* statusLabel_;
    QAbstractButton* button_;
    LatestJobHandle downloadJob_;
};

DownloadDialog::DownloadDialog(JobRunner& jobRunner, const std::vector<CatalogueItem>& items,
                               const std::string& dataDirectory, QWidget* parent)
    : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Get data");
    setMinimumWidth(600);
    QBoxLayout* column = createColumn({}, 16);
    column->setSpacing(14);
    for (const CatalogueItem& item : items) {
        column->addWidget(new ItemRow(*this, jobRunner, item, dataDirectory));
    }
    const std::string note = std::format(
        "Files are saved in {}. Closing this dialog stops a download, which can be resumed.", dataDirectory);
    column->addLayout(createRow({{createParagraph(toQString(note), LabelStyle::Muted), 1},
                                 createButton("Close", [this] { close(); })}));
    setLayout(column);
}

} // namespace loewner
