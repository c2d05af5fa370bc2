#pragma once

#include "core/formats/input_format.h"
#include "ui/services/job_runner.h"

#include <QMenu>

namespace loewner {

class Document;
class ModelLoader;
class Notifier;

/// Selects the model's input files, with an entry for each registered InputFormat, and downloads public data.
class DataMenu : public QMenu {
    Q_OBJECT

public:
    DataMenu(const Document& document, ModelLoader& modelLoader, JobRunner& jobRunner, Notifier& notifier,
             QWidget* window);

    /// For a file of unknown format, such as a dropped one. Prompts only if detection is ambiguous.
    void detectAndLoadFile(const std::string& path);

private:
    void addLoadActions(const InputFormatPtr& format);
    void updateRemovalMenu(QMenu& menu);
    void showDownloadDialog();
    void selectFormatAndLoadFile(const std::vector<InputFormatPtr>& formats, const std::string& path);
    /// Prompts for a member if `path` is an archive with several data files.
    void loadFile(const InputFormatPtr& format, const std::string& path);
    void switchInputFile(const InputFormat& format, const std::string& path);

    const Document& document_;
    ModelLoader& modelLoader_;
    JobRunner& jobRunner_;
    Notifier& notifier_;
    LatestJobHandle inspectionJob_;
};

} // namespace loewner
