#pragma once

#include "core/model/model.h"
#include "ui/services/job_runner.h"

#include <QTimer>

namespace loewner {

class Document;
class Notifier;

/// Keeps a model loaded for a document's model configuration.
class ModelLoader : public QObject {
    Q_OBJECT

public:
    ModelLoader(Document& document, JobRunner& jobRunner, Notifier& notifier);

    /// Null during loading and after a failure. During a slow first load of the default configuration, the
    /// pet example serves as a placeholder.
    const ModelPtr& getModel() const { return model_; }
    bool isPlaceholderModel() const;
    /// Set if the document's configuration failed to load.
    const std::optional<JobFailure>& getLoadFailure() const { return loadFailure_; }

    /// Loads `config` in the background, then stores it in the document as an undoable edit. A failure is
    /// posted as a notification and changes nothing. The load is cancelled if another workspace is displayed.
    void switchModelConfig(const QString& actionName, const ModelConfig& config);
    void switchToPetExample();
    /// Loads the document's configuration from its files again.
    void reloadModel();
    void notifyDataDirectoryChanged() { emit dataDirectoryChanged(); }

signals:
    /// The model or the load failure.
    void modelChanged();
    /// A download has added files to the data directory.
    void dataDirectoryChanged();

private:
    void loadDocumentModel();
    void handleLoadFailure(const JobFailure& failure);
    void commitCandidateModel(const QString& actionName, const ModelPtr& model);
    void setModel(ModelPtr model);

    Document& document_;
    Notifier& notifier_;
    LatestJobHandle documentLoadJob_;
    LatestJobHandle candidateLoadJob_;
    /// The configuration that is loaded or loading.
    std::optional<ModelConfig> requestedConfig_;
    ModelPtr model_;
    /// The most recent model that is not inline, so that an undo or a lesson step returns to it at once.
    ModelPtr previousModel_;
    /// The model of the project's workspace, so that closing a lesson returns to the same data.
    ModelPtr projectModel_;
    std::optional<JobFailure> loadFailure_;
    QTimer placeholderModelTimer_;
};

} // namespace loewner
