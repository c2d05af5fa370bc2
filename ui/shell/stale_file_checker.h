#pragma once

#include "core/project/data_files.h"
#include "ui/services/job_runner.h"

class QWidget;

namespace loewner {

class Document;
class Notifier;

/// Finds the document's data files that are missing or have changed, and offers to relink each.
class StaleFileChecker {
public:
    /// `window` is the parent of its dialogs.
    StaleFileChecker(Document& document, JobRunner& jobRunner, Notifier& notifier, QWidget* window);

    void startCheck();

private:
    void offerRelinking(const StaleFile& file);
    void locateFile(const StaleFile& file);
    void relinkDocument(const std::string& oldPath, const std::string& newPath);
    /// Empty if the project has no hash for `path`.
    std::string getStoredHash(const std::string& path) const;

    Document& document_;
    Notifier& notifier_;
    QWidget* window_;
    LatestJobHandle checkJob_;
};

} // namespace loewner
