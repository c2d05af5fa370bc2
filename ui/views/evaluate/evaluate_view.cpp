#include "ui/views/view_factories.h"

#include <QTabWidget>

namespace loewner {
namespace {

class EvaluateView : public View {
public:
    explicit EvaluateView(WindowContext& context) : View(context, ViewId::Evaluate) {
        QWidget* pageTabs = createPageTabs({
            {"test_set", "Test set", createTestSetPage(context)},
            {"published_tables", "Published tables", createPublishedPage(context)},
        });
        setContentLayouts(createRow({}), createColumn({pageTabs}));
    }
};

} // namespace

View* createEvaluateView(WindowContext& context) {
    return new EvaluateView(context);
}

} // namespace loewner
