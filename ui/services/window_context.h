#pragma once

#include "ui/services/comparison_cache.h"
#include "ui/services/document.h"
#include "ui/services/export_service.h"
#include "ui/services/job_runner.h"
#include "ui/services/model_loader.h"
#include "ui/services/navigator.h"
#include "ui/services/notifier.h"
#include "ui/services/theme_service.h"

namespace loewner {

/// Owns the services of one window, and must outlive its widgets.
class WindowContext {
public:
    JobRunner& getJobRunner() { return jobRunner_; }
    Notifier& getNotifier() { return notifier_; }
    ThemeService& getThemeService() { return themeService_; }
    ExportService& getExportService() { return exportService_; }
    Document& getDocument() { return document_; }
    ModelLoader& getModelLoader() { return modelLoader_; }
    Navigator& getNavigator() { return navigator_; }
    ComparisonCache& getComparisonCache() { return comparisonCache_; }

private:
    // Independent of any document. The job runner is destroyed last, and waits for the jobs.
    JobRunner jobRunner_;
    Notifier notifier_;
    ThemeService themeService_;

    // One set for each document.
    Document document_;
    ExportService exportService_{document_, jobRunner_, notifier_};
    ModelLoader modelLoader_{document_, jobRunner_, notifier_};
    Navigator navigator_{document_, modelLoader_};
    ComparisonCache comparisonCache_{modelLoader_};
};

} // namespace loewner
