#pragma once

#include "core/catalogue/catalogue.h"

#include <QDialog>

namespace loewner {

class JobRunner;

/// Lists catalogue items with their sizes and licences. A download starts only when its button is clicked,
/// and stops when the dialog closes. Deletes itself when it closes.
class DownloadDialog : public QDialog {
    Q_OBJECT

public:
    DownloadDialog(JobRunner& jobRunner, const std::vector<CatalogueItem>& items,
                   const std::string& dataDirectory, QWidget* parent);

signals:
    void downloadFinished();
    void loadRequested(const std::string& path);

private:
    class ItemRow;
};

} // namespace loewner
