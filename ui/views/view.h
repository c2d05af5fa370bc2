#pragma once

#include "ui/render/qt_text.h"
#include "ui/services/window_context.h"
#include "ui/views/view_input.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/result_table_view.h"
#include "ui/widgets/widget_factory.h"

#include <QTimer>

class QTabWidget;

namespace loewner {

/// A tab, or a page of a tab. It displays a function of the model and its ViewDependencies. Its controls only
/// edit the document. Whenever it is visible and its result is stale, it starts a background job.
class View : public QWidget {
    Q_OBJECT

public:
    /// Pages have the `id` of their tab, and therefore share its settings.
    View(WindowContext& context, ViewId id, ViewDependencies dependencies = {});

    ViewId getId() const { return id_; }

protected:
    using SettingsBinding = std::function<void(const ParameterValues&)>;

    struct Page {
        /// The value of PageSettings::pageKey. Project files store it.
        std::string key;
        QString title;
        QWidget* widget = nullptr;
    };

    /// Called on the GUI thread. The returned function runs on a worker thread and may outlive the view, so
    /// it must access the view only through JobContext::postToGuiThread. The default computes nothing.
    virtual JobFunction createJob(const ViewInput& input);
    /// Recomputes although no dependency has changed.
    void invalidateResult();

    /// A message replaces `body` during a slow job and after a failure. `controls` stays visible.
    void setContentLayouts(QLayout* controls, QLayout* body);
    void showEvent(QShowEvent* event) override;

    WindowContext& getContext() const { return context_; }
    Navigator& getNavigator() const { return context_.getNavigator(); }
    bool runAndReportErrors(const std::function<void()>& action) const;

    ParameterValues getSettings() const;
    void editSettings(const QString& actionName, const SettingChanges& changes,
                      UndoMerging merging = UndoMerging::Disabled);
    void editSettingsWithoutUndo(const SettingChanges& changes);
    /// Calls `binding` now, and after each change of the settings or the model.
    void addBinding(SettingsBinding binding);
    /// Calls `binding` now, and after each change of the document's model configuration.
    void addModelConfigBinding(const std::function<void(const ModelConfig&)>& binding);

    // Controls that are bound to a setting. They work on its unparsed text, so invalid stored text fails only
    // in the job.
    QWidget* createWordField(const Setting& setting, bool allowsEmptyText = false);
    QWidget* createTextField(const Setting& setting);
    QWidget* createCheckBox(const Setting& setting);
    QWidget* createComboBox(const Setting& setting);
    QWidget* createComboBox(const Setting& setting, const std::vector<ParameterChoice>& choices);
    /// For a list: a button whose menu has a checkable action for each choice.
    QWidget* createMultiSelectButton(const Setting& setting, const std::vector<ParameterChoice>& choices);
    QWidget* createPhraseSwapButton(const QString& text, const QString& tooltip);
    QTabWidget* createPageTabs(const std::vector<Page>& pages);

    // Result widgets, whose words are connected to the Navigator.
    FigureView* createFigureView(const QString& name);
    ResultTableView* createTableView(const QString& name);
    static QWidget* createExportButton(ResultTableView* table);

private:
    /// The input of the latest job. The pointer is weak so that a hidden view does not retain an old model.
    struct RequestedInput {
        std::weak_ptr<const Model> model;
        ParameterValues settings;
        std::vector<PinnedWord> pinnedWords;
    };

    void updateControlsAndResult();
    void updateResult();
    ViewInput captureInput() const;
    bool isRequested(const ViewInput& input) const;
    void startJob(const ViewInput& input);
    void showBody();
    void showMessage(const QString& text, bool offersRetry = false);

    WindowContext& context_;
    ViewId id_;
    ViewDependencies dependencies_;
    std::vector<SettingsBinding> bindings_;
    std::optional<RequestedInput> requestedInput_;
    QWidget* body_ = nullptr;
    QWidget* messagePanel_ = nullptr;
    QLabel* messageLabel_ = nullptr;
    QWidget* retryButton_ = nullptr;
    /// Hides a stale result if the job has posted nothing when it expires.
    QTimer staleResultTimer_;
    LatestJobHandle job_;
};

} // namespace loewner
