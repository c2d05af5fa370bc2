#include "ui/views/views.h"

#include "ui/views/view_factories.h"

namespace loewner {

std::vector<ViewTab> createViewTabs(WindowContext& context) {
    const auto createTab = [](const QString& title, View* view) {
        view->setObjectName(toQString(getViewKey(view->getId())));
        view->layout()->setContentsMargins(14, 10, 14, 8);
        return ViewTab{title, view};
    };
    return {
        createTab("Hierarchy", createHierarchyView(context)),
        createTab("Word", createWordView(context)),
        createTab("Compare", createCompareView(context)),
        createTab("Sentences", createSentencesView(context)),
        createTab("Rank", createRankView(context)),
        createTab("Evaluate", createEvaluateView(context)),
        createTab("Inline model", createInlineModelView(context)),
    };
}

} // namespace loewner
