#include "ui/views/view_factories.h"

#include <QAbstractButton>
#include <QTabWidget>

#include <algorithm>

namespace loewner {
namespace {

/// The pages about one word's position in the hierarchy, with a history of the visited words.
class HierarchyView : public View {
public:
    explicit HierarchyView(WindowContext& context) : View(context, ViewId::Hierarchy) {
        backButton_->setShortcut(QKeySequence::Back);
        forwardButton_->setShortcut(QKeySequence::Forward);
        QTabWidget* pageTabs = createPageTabs({
            {"map", "Map", createMapPage(context)},
            {"overview", "Overview", createOverviewPage(context)},
            {"order", "Order", createOrderPage(context)},
            {"disagreements", "Disagreements", createDisagreementsPage(context)},
        });
        QWidget* wordField = createWordField(&WordSettings::word);
        wordField->setMinimumWidth(210);
        pageTabs->setStyleSheet("QTabBar::tab { padding-top: 9px; padding-bottom: 9px; }");
        pageTabs->setCornerWidget(createContainer(createRow({backButton_, forwardButton_, wordField}, 2)));
        setContentLayouts(createRow({}), createColumn({pageTabs}));
        addBinding(
            [this](const ParameterValues& settings) { recordVisit(settings.get(&WordSettings::word)); });
    }

private:
    /// Appends `word` after the current entry, unless it is that entry or the model does not know it.
    void recordVisit(const std::string& word) {
        constexpr std::size_t maxHistoryLength = 200;
        const ModelPtr& model = getContext().getModelLoader().getModel();
        const bool isCurrentEntry = !history_.empty() && history_[historyIndex_] == word;
        if (!isCurrentEntry && model && findTerm(*model, word)) {
            history_.resize(std::min(history_.size(), historyIndex_ + 1));
            if (history_.size() == maxHistoryLength) {
                history_.erase(history_.begin());
            }
            history_.push_back(word);
            historyIndex_ = history_.size() - 1;
        }
        backButton_->setEnabled(historyIndex_ > 0);
        forwardButton_->setEnabled(historyIndex_ + 1 < history_.size());
    }

    void showHistoryEntry(const QString& actionName, std::size_t index) {
        historyIndex_ = index;
        editSettings(actionName, {{&WordSettings::word, history_[index]}});
        // The binding does not run if the entry equals the current setting.
        recordVisit(getSettings().get(&WordSettings::word));
    }

    QAbstractButton* backButton_ =
        createToolButton("←", "Back (Alt+Left)", [this] { showHistoryEntry("Back", historyIndex_ - 1); });
    QAbstractButton* forwardButton_ = createToolButton(
        "→", "Forward (Alt+Right)", [this] { showHistoryEntry("Forward", historyIndex_ + 1); });
    std::vector<std::string> history_;
    std::size_t historyIndex_ = 0;
};

} // namespace

View* createHierarchyView(WindowContext& context) {
    return new HierarchyView(context);
}

} // namespace loewner
