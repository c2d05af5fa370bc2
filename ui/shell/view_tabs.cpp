#include "ui/shell/view_tabs.h"

#include "ui/render/qt_text.h"
#include "ui/services/window_context.h"
#include "ui/views/views.h"
#include "ui/widgets/figure_view.h"

#include <QApplication>

#include <algorithm>

namespace loewner {

ViewTabs::ViewTabs(WindowContext& context) {
    setObjectName("views");
    for (const ViewTab& tab : createViewTabs(context)) {
        addTab(tab.widget, tab.title);
    }
    connect(this, &QTabWidget::currentChanged, this, [this, &navigator = context.getNavigator()] {
        if (const std::optional<ViewId> view = findViewId(currentWidget()->objectName().toStdString())) {
            navigator.showView(*view);
        }
    });
    const Document& document = context.getDocument();
    connect(&document, &Document::activeViewChanged, this,
            [this, &document] { selectTab(document.getWorkspace().activeView); });
}

std::vector<FigureSpec> ViewTabs::getVisibleFigureSpecs() const {
    std::vector<FigureSpec> specs;
    for (const FigureView* figureView : findVisibleFigureViews()) {
        specs.push_back(figureView->getFigure().spec);
    }
    return specs;
}

const FigureView* ViewTabs::findCurrentFigureView() const {
    const std::vector<const FigureView*> figureViews = findVisibleFigureViews();
    const auto focused = std::ranges::find_if(figureViews, [](const FigureView* figureView) {
        return figureView->isAncestorOf(QApplication::focusWidget());
    });
    if (focused != figureViews.end()) {
        return *focused;
    }
    return figureViews.empty() ? nullptr : figureViews.front();
}

std::vector<const FigureView*> ViewTabs::findVisibleFigureViews() const {
    std::vector<const FigureView*> figureViews;
    for (const FigureView* figureView : currentWidget()->findChildren<FigureView*>()) {
        if (figureView->isVisible() && figureView->hasFigure()) {
            figureViews.push_back(figureView);
        }
    }
    return figureViews;
}

void ViewTabs::selectTab(const std::string& viewKey) {
    for (int tabIndex = 0; tabIndex < count(); ++tabIndex) {
        if (widget(tabIndex)->objectName() == toQString(viewKey)) {
            const QSignalBlocker blocker(this);
            setCurrentIndex(tabIndex);
        }
    }
}

} // namespace loewner
