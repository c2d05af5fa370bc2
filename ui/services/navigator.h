#pragma once

#include "ui/services/document.h"
#include "ui/services/view_settings.h"

class QMenu;

namespace loewner {

class ModelLoader;
struct CompositionOptions;

/// Reads and edits what the views of a document show: the active view, view settings and pinned words.
class Navigator : public QObject {
    Q_OBJECT

public:
    Navigator(Document& document, const ModelLoader& modelLoader);

    /// The view's settings and the shared ones, over getDefaultViewSettings for the current model.
    ParameterValues getViewSettings(ViewId view) const;
    void editViewSettings(const QString& actionName, ViewId view, const SettingChanges& changes,
                          UndoMerging merging = UndoMerging::Disabled);
    void editViewSettingsWithoutUndo(ViewId view, const SettingChanges& changes);

    /// Empty if the project file names an unknown view.
    std::optional<ViewId> getActiveView() const;
    void showView(ViewId view);
    /// With `composition`, also sets the rule and the scaling.
    void showComparison(const std::string& premise, const std::string& conclusion,
                        const CompositionOptions* composition = nullptr);

    void pinWord(const std::string& word);
    void unpinWords(const std::vector<std::string>& words);
    /// Pins the word and shows it in the active view, or in Word if the active view shows no single word.
    void selectWord(const std::string& word);
    /// Appends the actions that every context menu offers for a word.
    void addWordActions(QMenu& menu, const std::string& word);

private:
    Document& document_;
    const ModelLoader& modelLoader_;
};

} // namespace loewner
