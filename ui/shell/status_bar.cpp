#include "ui/shell/status_bar.h"

#include "core/report/model_report.h"
#include "ui/render/qt_text.h"
#include "ui/services/model_loader.h"
#include "ui/widgets/widget_factory.h"

#include <QAbstractButton>
#include <QProgressBar>

namespace loewner {

StatusBar::StatusBar(const ModelLoader& modelLoader, JobRunner& jobRunner)
    : modelLoader_(modelLoader), jobRunner_(jobRunner), stageLabel_(createLabel("", LabelStyle::Muted)),
      progressBar_(new QProgressBar),
      progressArea_(createContainer(createRow({stageLabel_, progressBar_,
                                               createToolButton("Cancel", "Cancel the running jobs",
                                                                [&jobRunner] { jobRunner.cancelAll(); })}))) {
    constexpr int pollIntervalMs = 200;
    setSizeGripEnabled(false);
    QLabel* summaryLabel = createLabel("", LabelStyle::Muted);
    summaryLabel->setObjectName("model summary");
    summaryLabel->setIndent(8);
    summaryLabel->setMinimumSize(40, 24);
    progressBar_->setTextVisible(false);
    progressBar_->setFixedWidth(140);
    progressBar_->setAccessibleName("Progress");
    addWidget(summaryLabel, 1);
    addPermanentWidget(progressArea_);
    progressArea_->hide();

    pollTimer_.setInterval(pollIntervalMs);
    pollTimer_.callOnTimeout(this, &StatusBar::updateProgress);
    connect(&jobRunner, &JobRunner::busyChanged, this, &StatusBar::setBusy);
    connect(&modelLoader, &ModelLoader::modelChanged, this,
            [this, summaryLabel] { summaryLabel->setText(formatModelStatus()); });
}

QString StatusBar::formatModelStatus() const {
    const ModelPtr& model = modelLoader_.getModel();
    if (!model) {
        return modelLoader_.getLoadFailure() ? "No model is loaded" : "Loading…";
    }
    return toQString(formatModelSummary(*model)) +
           (modelLoader_.isPlaceholderModel() ? ", while WordNet is prepared for its first use" : "");
}

void StatusBar::setBusy(bool isBusy) {
    if (!isBusy) {
        pollTimer_.stop();
        progressArea_->hide();
    } else if (!pollTimer_.isActive()) {
        pollTimer_.start();
    }
}

void StatusBar::updateProgress() {
    constexpr int stepCount = 1000;
    const JobProgress progress = jobRunner_.getProgress();
    const bool isIndeterminate = progress.stage.empty();
    stageLabel_->setText(isIndeterminate ? "Computing" : toQString(progress.stage));
    progressBar_->setRange(0, isIndeterminate ? 0 : stepCount);
    progressBar_->setValue(qRound(stepCount * progress.fraction));
    progressArea_->show();
}

} // namespace loewner
