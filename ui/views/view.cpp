// The life cycle of a view's result. The widget factories of View are in view_controls.cpp.

#include "ui/views/view.h"

#include "core/report/model_report.h"
#include "core/report/word_error_report.h"

#include <QAbstractButton>

namespace loewner {

View::View(WindowContext& context, ViewId id, ViewDependencies dependencies)
    : context_(context), id_(id), dependencies_(std::move(dependencies)), job_(context.getJobRunner()) {
    connect(&context.getModelLoader(), &ModelLoader::modelChanged, this, &View::updateControlsAndResult);
    connect(&context.getDocument(), &Document::viewSettingsChanged, this, &View::updateControlsAndResult);
    if (dependencies_.usesPinnedWords) {
        connect(&context.getDocument(), &Document::pinnedWordsChanged, this, &View::updateResult);
    }

    constexpr int staleResultTimeoutMs = 400;
    staleResultTimer_.setSingleShot(true);
    staleResultTimer_.setInterval(staleResultTimeoutMs);
    staleResultTimer_.callOnTimeout(
        [this] { showMessage(context_.getModelLoader().getModel() ? "Computing…" : "Loading…"); });
}

JobFunction View::createJob(const ViewInput&) {
    return {};
}

void View::invalidateResult() {
    requestedInput_.reset();
    updateResult();
}

void View::setContentLayouts(QLayout* controls, QLayout* body) {
    body_ = createContainer(body);
    messageLabel_ = createParagraph();
    messageLabel_->setObjectName("message");
    messageLabel_->setAlignment(Qt::AlignCenter);
    retryButton_ = createButton("Try again", [this] {
        if (ModelLoader& loader = context_.getModelLoader(); loader.getModel()) {
            invalidateResult();
        } else {
            loader.reloadModel();
        }
    });
    retryButton_->setObjectName("retry");
    messagePanel_ =
        createContainer(createColumn({{}, messageLabel_, createRow({{}, retryButton_, {}}), {}}, 24));
    messagePanel_->hide();
    setLayout(createColumn({controls, {body_, 1}, {messagePanel_, 1}}));
}

void View::showEvent(QShowEvent*) {
    updateControlsAndResult();
}

bool View::runAndReportErrors(const std::function<void()>& action) const {
    return context_.getNotifier().runAndReportErrors(action);
}

ParameterValues View::getSettings() const {
    return getNavigator().getViewSettings(id_);
}

void View::editSettings(const QString& actionName, const SettingChanges& changes, UndoMerging merging) {
    getNavigator().editViewSettings(actionName, id_, changes, merging);
}

void View::editSettingsWithoutUndo(const SettingChanges& changes) {
    getNavigator().editViewSettingsWithoutUndo(id_, changes);
}

void View::addBinding(SettingsBinding binding) {
    binding(getSettings());
    bindings_.push_back(std::move(binding));
}

void View::addModelConfigBinding(const std::function<void(const ModelConfig&)>& binding) {
    const auto applyBinding = [this, binding] { binding(context_.getDocument().getWorkspace().modelConfig); };
    connect(&context_.getDocument(), &Document::modelConfigChanged, this, applyBinding);
    applyBinding();
}

void View::updateControlsAndResult() {
    const ParameterValues settings = getSettings();
    for (const SettingsBinding& binding : bindings_) {
        binding(settings);
    }
    updateResult();
}

void View::updateResult() {
    ViewInput input = captureInput();
    if (isRequested(input)) {
        return;
    }
    job_.stopJob();
    requestedInput_.reset();
    if (!isVisible()) {
        // Hides the stale result, so that it does not flash when the view is shown again.
        showMessage("");
        return;
    }
    if (!staleResultTimer_.isActive()) {
        staleResultTimer_.start();
    }
    if (!input.model) {
        if (const std::optional<JobFailure>& failure = context_.getModelLoader().getLoadFailure()) {
            showMessage(failure->message, true);
        }
        return;
    }
    if (input.settings.has(getDescriptor(&PhraseSettings::premise))) {
        input.comparison = context_.getComparisonCache().getComparison(input.settings);
    }
    startJob(input);
}

ViewInput View::captureInput() const {
    ViewInput input{.model = context_.getModelLoader().getModel()};
    const ParameterValues settings = getSettings();
    for (const Setting& setting : dependencies_.settings) {
        input.settings.setText(setting.descriptor->name, settings.getText(*setting.descriptor));
    }
    if (dependencies_.usesPinnedWords) {
        input.pinnedWords = context_.getDocument().getWorkspace().pinnedWords;
    }
    return input;
}

bool View::isRequested(const ViewInput& input) const {
    return input.model && requestedInput_ && input.model == requestedInput_->model.lock() &&
           input.settings == requestedInput_->settings && input.pinnedWords == requestedInput_->pinnedWords;
}

void View::startJob(const ViewInput& input) {
    requestedInput_ = {input.model, input.settings, input.pinnedWords};
    JobFunction function = createJob(input);
    if (!function) {
        showBody();
        return;
    }
    job_.startJob(
        [this, model = input.model, function = std::move(function)](const JobContext& job) {
            JobContext viewJob = job;
            viewJob.postToGuiThread = [this, &job](std::function<void()> callback) {
                job.postToGuiThread([this, callback = std::move(callback)] {
                    showBody();
                    callback();
                });
            };
            try {
                function(viewJob);
            } catch (const WordError& error) {
                throw appendReadReports(error, formatReadReports(*model));
            }
        },
        [this](const JobFailure& failure) { showMessage(failure.message, failure.isCancelled); });
}

void View::showBody() {
    staleResultTimer_.stop();
    messagePanel_->hide();
    body_->show();
    layout()->activate();
}

void View::showMessage(const QString& text, bool offersRetry) {
    staleResultTimer_.stop();
    messageLabel_->setText(text);
    retryButton_->setVisible(offersRetry);
    body_->hide();
    messagePanel_->show();
}

} // namespace loewner
