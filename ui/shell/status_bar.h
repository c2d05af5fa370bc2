#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace loewner {

class JobRunner;
class ModelLoader;

/// Displays a summary of the model, and the progress of long jobs with a Cancel button.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(const ModelLoader& modelLoader, JobRunner& jobRunner);

private:
    QString formatModelStatus() const;
    void setBusy(bool isBusy);
    void updateProgress();

    const ModelLoader& modelLoader_;
    const JobRunner& jobRunner_;
    QLabel* stageLabel_;
    QProgressBar* progressBar_;
    QWidget* progressArea_;
    /// Progress is polled, so that short jobs cause no flicker and frequent reports do not flood the GUI
    /// thread.
    QTimer pollTimer_;
};

} // namespace loewner
