#pragma once

#include "core/project/figure_spec.h"

#include <QTabWidget>

namespace loewner {

class FigureView;
class WindowContext;

/// The views as tabs. The current tab and the document's active view follow each other.
class ViewTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit ViewTabs(WindowContext& context);

    std::vector<FigureSpec> getVisibleFigureSpecs() const;
    /// The visible figure that has the keyboard focus, or else the first. Null if none is visible.
    const FigureView* findCurrentFigureView() const;

private:
    std::vector<const FigureView*> findVisibleFigureViews() const;
    void selectTab(const std::string& viewKey);
};

} // namespace loewner
