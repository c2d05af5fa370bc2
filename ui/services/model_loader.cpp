#include "ui/services/model_loader.h"

#include "core/project/data_files.h"
#include "core/report/model_report.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/notifier.h"

#include <format>
#include <utility>

namespace loewner {
namespace {

constexpr auto petExampleActionName = "Use the pet example";

ModelConfig createPetExampleConfig() {
    return {.inlineModel = InlineModel::getPetsExample()};
}

JobFunction createModelLoadJob(const ModelConfig& config, std::function<void(const ModelPtr&)> onLoaded) {
    return [config, onLoaded = std::move(onLoaded)](const JobContext& context) {
        const ModelPtr model = loadModel(config, context);
        // The first call hashes the input files, which must not happen on the GUI thread.
        model->getProvenance(context);
        context.postToGuiThread([model, onLoaded] { onLoaded(model); });
    };
}

} // namespace

ModelLoader::ModelLoader(Document& document, JobRunner& jobRunner, Notifier& notifier)
    : document_(document), notifier_(notifier), documentLoadJob_(jobRunner), candidateLoadJob_(jobRunner) {
    constexpr int placeholderDelayMs = 400;
    placeholderModelTimer_.setSingleShot(true);
    placeholderModelTimer_.setInterval(placeholderDelayMs);
    placeholderModelTimer_.callOnTimeout(this, [this] { setModel(loadModel(createPetExampleConfig())); });
    connect(&document, &Document::modelConfigChanged, this, &ModelLoader::loadDocumentModel);
    connect(&document, &Document::workspaceAboutToSwitch, this, [this] { candidateLoadJob_.stopJob(); });
}

bool ModelLoader::isPlaceholderModel() const {
    return model_ && model_->getConfig() != requestedConfig_;
}

void ModelLoader::switchModelConfig(const QString& actionName, const ModelConfig& config) {
    const auto onLoaded = [this, actionName](const ModelPtr& model) {
        commitCandidateModel(actionName, model);
    };
    candidateLoadJob_.startJob(createModelLoadJob(config, onLoaded), notifier_.createFailureHandler());
}

void ModelLoader::switchToPetExample() {
    switchModelConfig(petExampleActionName, createPetExampleConfig());
}

void ModelLoader::reloadModel() {
    requestedConfig_.reset();
    previousModel_.reset();
    projectModel_.reset();
    loadDocumentModel();
}

void ModelLoader::loadDocumentModel() {
    const ModelConfig config = document_.getWorkspace().modelConfig;
    if (requestedConfig_ == config) {
        return;
    }
    const bool isFirstLoad = !std::exchange(requestedConfig_, config);
    loadFailure_.reset();
    placeholderModelTimer_.stop();
    documentLoadJob_.stopJob();
    for (const ModelPtr& model : {projectModel_, previousModel_}) {
        if (model && model->getConfig() == config) {
            setModel(model);
            return;
        }
    }
    if (isFirstLoad && config == ModelConfig()) {
        placeholderModelTimer_.start();
    }
    setModel(nullptr);
    documentLoadJob_.startJob(createModelLoadJob(config, [this](const ModelPtr& model) { setModel(model); }),
                              [this](const JobFailure& failure) { handleLoadFailure(failure); });
}

void ModelLoader::handleLoadFailure(const JobFailure& failure) {
    placeholderModelTimer_.stop();
    loadFailure_ = failure;
    setModel(nullptr);
    notifier_.postNotification({.text = failure.message,
                                .isError = true,
                                .actions = {{"Try again", [this] { reloadModel(); }},
                                            {petExampleActionName, [this] { switchToPetExample(); }}}});
}

void ModelLoader::commitCandidateModel(const QString& actionName, const ModelPtr& model) {
    const InputPaths oldPaths = document_.getWorkspace().modelConfig.inputPaths;
    documentLoadJob_.stopJob();
    loadFailure_.reset();
    // Set before the edit, so that its signals start no second load and their slots see the new model.
    requestedConfig_ = model->getConfig();
    model_ = model;
    if (document_.hasTemporaryWorkspace()) {
        document_.editWorkspace(
            actionName, [&](WorkspaceState& workspace) { workspace.modelConfig = model->getConfig(); });
    } else {
        // A new hash alone is an edit, so that reloading a changed file marks the document as modified.
        document_.editProject(actionName, [&](Project& project) {
            project.workspace.modelConfig = model->getConfig();
            for (const InputProvenance& input : model->getProvenance().inputs) {
                project.fileHashes[input.report.path] = input.fileHash;
            }
            project = updateFileHashes(std::move(project));
        });
    }
    setModel(model);
    for (const InputProvenance& input : model->getProvenance().inputs) {
        const InputFormat& format = *input.report.format;
        if (oldPaths.getPath(format) != model->getConfig().inputPaths.getPath(format)) {
            const ProvenanceEntry entry = formatInputProvenance(input);
            notifier_.postMessage(toQString(std::format("{}: {}", entry.name, entry.value)));
        }
    }
}

void ModelLoader::setModel(ModelPtr model) {
    if (model) {
        placeholderModelTimer_.stop();
        if (!model->getConfig().inlineModel) {
            previousModel_ = model;
            for (const InputProvenance& input : model->getProvenance().inputs) {
                document_.setLoadedFileHash(input.report.path, input.fileHash);
            }
        }
        if (model->getConfig() == document_.getProject().workspace.modelConfig) {
            projectModel_ = model;
        }
    }
    model_ = std::move(model);
    emit modelChanged();
}

} // namespace loewner
