#pragma once

// The entry points of ui/views. Each view class is private to its file.

#include <QString>

#include <vector>

class QWidget;

namespace loewner {

class WindowContext;

struct ViewTab {
    QString title;
    /// Its object name is the view id, as WorkspaceState::activeView stores it. It has no parent yet.
    QWidget* widget = nullptr;
};

/// The tabs of the main window, in display order.
std::vector<ViewTab> createViewTabs(WindowContext& context);

/// The side panel that edits the model configuration and shows the model's provenance.
QWidget* createModelConfigPanel(WindowContext& context);

} // namespace loewner
