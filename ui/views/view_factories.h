#pragma once

// The tabs, each followed by its pages.

#include "ui/views/view.h"

namespace loewner {

View* createHierarchyView(WindowContext& context);
View* createMapPage(WindowContext& context);
View* createOverviewPage(WindowContext& context);
View* createOrderPage(WindowContext& context);
View* createDisagreementsPage(WindowContext& context);

View* createWordView(WindowContext& context);

View* createCompareView(WindowContext& context);
View* createDifferencePage(WindowContext& context);
View* createAttributionPage(WindowContext& context);
View* createEllipsesPage(WindowContext& context);
View* createHeatMapsPage(WindowContext& context);

View* createSentencesView(WindowContext& context);
View* createProofPage(WindowContext& context);
View* createDiagramPage(WindowContext& context);
View* createOperatorsPage(WindowContext& context);
View* createRulesPage(WindowContext& context);

View* createRankView(WindowContext& context);

View* createEvaluateView(WindowContext& context);
View* createTestSetPage(WindowContext& context);
View* createPublishedPage(WindowContext& context);

View* createInlineModelView(WindowContext& context);

} // namespace loewner
